"""An SMTP server that takes every mail, and does as little as it can, since it shares the machine."""

import time
from queue import SimpleQueue
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from typing import NamedTuple, Self


class Caught(NamedTuple):
    at: float
    raw: bytes


class _Session(StreamRequestHandler):
    server: "Sink"
    disable_nagle_algorithm = True
    rbufsize = 1 << 16

    def handle(self) -> None:
        self.wfile.write(b"220 sink.example.org\r\n")
        for line in self.rfile:
            match line[:4].upper():
                case b"EHLO":
                    self.wfile.write(b"250-sink.example.org\r\n250-8BITMIME\r\n250 PIPELINING\r\n")
                case b"DATA":
                    self.wfile.write(b"354 Go on\r\n")
                    self._catch()
                case b"QUIT":
                    self.wfile.write(b"221 Bye\r\n")
                    return
                case _:
                    self.wfile.write(b"250 OK\r\n")

    def _catch(self) -> None:
        raw = b""
        while not raw.endswith(b"\r\n.\r\n"):
            block = self.rfile.read1()
            if not block:
                return
            raw += block
        at = time.perf_counter()
        self.wfile.write(b"250 Taken\r\n")
        self.server.caught.put(Caught(at, raw[:-3].replace(b"\r\n..", b"\r\n.")))


class Sink(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Session)
        self.port: int = self.server_address[1]
        self.caught: SimpleQueue[Caught] = SimpleQueue()

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """A server that is stopped drops its connection. An answer that was lost shows as a stall."""
