"""Taking mail directly, by SMTP or LMTP.

A sender hears 250 only after its mail is committed. The sockets have one thread and the disk another, and mails
that arrive during one commit share the next.
"""

import asyncio
import errno
import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from mailgame.core.config import Config, Listen
from mailgame.core.errors import MailgameError
from mailgame.transport.arrival import Intake
from mailgame.transport.session import Letterbox, LmtpSession, SmtpSession

IDLE_SECONDS = 300.0


def bind(listen: Listen) -> socket.socket:
    host, port = listen.host, listen.port
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        fix = {
            errno.EADDRINUSE: "the port is in use. Stop the other server, or change listen.port",
            errno.EACCES: "only root may use that port. Set listen.port above 1023",
        }.get(error.errno or 0, "that is not an address of this machine. Check listen.host")
        raise MailgameError(f"Cannot listen on {host}:{port}: {fix}.") from None


class Listener:
    def __init__(self, config: Config, intake: Intake, *, idle_seconds: float = IDLE_SECONDS) -> None:
        if config.listen is None:
            raise MailgameError("The config has no [listen] table, so there is nowhere to listen.")
        self.port = config.listen.port
        self._settings = config.listen
        self._letterbox = Letterbox(config, intake)
        self._idle_seconds = idle_seconds
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Return once connections are accepted. `port` is then the real one, even if 0 was asked for."""
        # aiosmtpd logs every command, and so the key in a plus address.
        logging.getLogger("mail.log").setLevel(logging.ERROR)
        listening = bind(self._settings)
        self.port = listening.getsockname()[1]
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listening,), name="listener", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Finish the commit under way and answer its senders; tell the others to try later."""
        if self._thread is not None:
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()
            self._thread = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _run(self, listening: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listening))

    async def _serve(self, listening: socket.socket) -> None:
        self._loop.set_default_executor(ThreadPoolExecutor(1, "intake"))
        kind = LmtpSession if self._settings.protocol == "lmtp" else SmtpSession
        server = await self._loop.create_server(lambda: kind(self._letterbox, self._idle_seconds), sock=listening)
        await self._stopping.wait()
        server.close()
        await self._letterbox.close()
