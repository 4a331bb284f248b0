"""The listener's SMTP or LMTP connections: aiosmtpd, with limits on what all of them may hold."""

import asyncio
import logging
import shutil
import socket
from typing import cast

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope, Session, syntax

from mailgame.core.config import Config
from mailgame.core.marks import is_own_address
from mailgame.mail.size_limits import MAX_LINES, MAX_MAIL_BYTES
from mailgame.transport.arrival import Arrival, Intake

log = logging.getLogger(__name__)

MIN_FREE_BYTES = 64 * 1024 * 1024
MAX_CONNECTIONS = 50
MAX_RECIPIENTS = 100
MAX_HELD_BYTES = 4 * MAX_MAIL_BYTES

TAKEN = "250 2.0.0 Taken"
TRY_LATER = "451 4.3.0 The mail could not be stored; try again later"
DISK_FULL = "452 4.3.1 The disk is nearly full; try again later"
_TOO_BUSY = "421 4.3.1 Too much mail is arriving at once; try again later"
_TOO_BIG = f"552 5.3.4 A mail may be at most {MAX_MAIL_BYTES >> 20} MiB"
_TOO_MANY_LINES = f"552 5.3.4 A mail may have at most {MAX_LINES} lines"
# A sender listens only once it has sent all, so it is heard out this far.
_MOST_HEARD = 2 * MAX_MAIL_BYTES
_BYTES_FOR_A_LINE = 64
"""What aiosmtpd spends on holding one, beside its text."""
_SMALL_MAIL = 2**18
_LONGEST_COMMAND = 3600


class Letterbox:
    """What all the sessions of a listener share. aiosmtpd calls its `handle_` methods."""

    def __init__(self, config: Config, intake: Intake) -> None:
        self.address = config.address
        self.sessions: set[SmtpSession] = set()
        self._data_dir = config.data_dir
        self._intake = intake
        self._waiting: list[tuple[Arrival, asyncio.Future[str]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._closing = False

    async def handle_EHLO(self, _: SMTP, session: Session, __: Envelope, name: str, replies: list[str]) -> list[str]:
        session.host_name = name
        # One string makes one packet.
        return ["\r\n".join([*replies[:-1], "250 PIPELINING"])]

    async def handle_RCPT(self, _: SMTP, __: Session, envelope: Envelope, address: str, options: list[str]) -> str:
        if not (address.isprintable() and is_own_address(address, self.address)):
            return "550 5.1.1 No such address here"
        if len(envelope.rcpt_tos) >= MAX_RECIPIENTS:
            return f"452 4.5.3 A mail may have at most {MAX_RECIPIENTS} recipients"
        if not self.has_room():
            return DISK_FULL
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(self, server: SMTP, _: Session, envelope: Envelope) -> str:
        raw, reply = envelope.original_content or b"", _TOO_BIG
        if len(raw) <= MAX_MAIL_BYTES:
            arrival = Arrival(raw, "listen", tuple(envelope.rcpt_tos), null_sender=envelope.mail_from == "<>")
            reply = await self.store(arrival)
        # LMTP has a reply for each recipient, and aiosmtpd would send one.
        return "\r\n".join([reply] * (len(envelope.rcpt_tos) if isinstance(server, LMTP) else 1))

    async def handle_exception(self, error: Exception) -> str:
        # aiosmtpd's own answer is a 500, which would bounce the move.
        log.error("The listener failed: %r", error)
        return TRY_LATER

    def has_room(self) -> bool:
        try:
            return shutil.disk_usage(self._data_dir).free >= MIN_FREE_BYTES
        except OSError:
            return True  # the commit will tell

    async def store(self, arrival: Arrival) -> str:
        if self._closing:
            return TRY_LATER
        reply: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._waiting.append((arrival, reply))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_all())
        return await reply

    async def close(self) -> None:
        self._closing = True
        if self._committer is not None:
            await self._committer
        await asyncio.sleep(0)  # the sessions write their replies
        for session in list(self.sessions):
            session.hang_up("421 4.3.2 Shutting down; try again later")
        await asyncio.sleep(0)

    async def _commit_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            outcome = await loop.run_in_executor(None, self._commit, [arrival for arrival, _ in batch])
            for _, reply in batch:
                if not reply.cancelled():
                    reply.set_result(outcome)
        self._committer = None

    def _commit(self, arrivals: list[Arrival]) -> str:
        try:
            self._intake.take(arrivals)
        except Exception as error:
            log.warning("Could not store mail, so its sender will try again: %s", error)
            return TRY_LATER if self.has_room() else DISK_FULL
        return TAKEN


class SmtpSession(SMTP):
    # Real senders pass the standard's limit for a line.
    line_length_limit = _MOST_HEARD

    def __init__(self, letterbox: Letterbox, idle_seconds: float) -> None:
        super().__init__(
            letterbox,
            data_size_limit=MAX_MAIL_BYTES,
            enable_SMTPUTF8=True,
            hostname=letterbox.address.rpartition("@")[2],
            ident="mailgame",
            timeout=_LONGEST_COMMAND,
            loop=asyncio.get_running_loop(),
        )
        self._letterbox = letterbox
        self._idle_seconds = idle_seconds
        self._idling: asyncio.TimerHandle | None = None
        self._bytes = self._lines = 0

    @property
    def held_bytes(self) -> int:
        return self._bytes + self._lines * _BYTES_FOR_A_LINE

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # Or each pipelined reply would wait 40 ms for the last to be acknowledged.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if len(self._letterbox.sessions) >= MAX_CONNECTIONS:
            self.hang_up(f"421 4.7.0 At most {MAX_CONNECTIONS} connections at once; try again later")
        else:
            self._letterbox.sessions.add(self)
            self._expect_more()

    def data_received(self, data: bytes) -> None:
        self._bytes += len(data)
        self._lines += data.count(b"\r\n")
        others = (session.held_bytes for session in self._letterbox.sessions if session is not self)
        if self._bytes > _MOST_HEARD or self._lines > MAX_LINES:
            self.hang_up(_TOO_BIG if self._bytes > MAX_MAIL_BYTES else _TOO_MANY_LINES)
        elif self._bytes > _SMALL_MAIL and self._bytes + sum(others) > MAX_HELD_BYTES:
            self.hang_up(_TOO_BUSY)
        else:
            self._expect_more()
            super().data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._letterbox.sessions.discard(self)
        if self._idling:
            self._idling.cancel()
        super().connection_lost(error)

    def hang_up(self, reply: str) -> None:
        if self.transport is not None:
            transport = cast(asyncio.Transport, self.transport)
            transport.write(reply.encode() + b"\r\n")
            transport.abort()

    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        # `handle_DATA` checks the size, so that each recipient of LMTP hears of it.
        self.data_size_limit = None
        await super().smtp_DATA(arg)
        self.data_size_limit = MAX_MAIL_BYTES
        self._bytes = self._lines = 0

    def _expect_more(self) -> None:
        """aiosmtpd's own timer runs from command to command, and so would cut off a slow mail."""
        if self._idling:
            self._idling.cancel()
        self._idling = self.loop.call_later(self._idle_seconds, self.hang_up, "421 4.4.2 Idle for too long")


class LmtpSession(SmtpSession, LMTP):
    pass
