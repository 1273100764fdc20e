"""Run an HTTP application so that no one client can hold it up. It needs the `web` extra."""

import asyncio
import ipaddress
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from phrasehang.errors import PhrasehangError

CONNECTIONS_AN_ADDRESS = 256  # but for this machine, which may be a proxy for many
OPEN_FILES = 8192
HEAD_BYTES = 64 * 1024


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        takes_ipv4_too = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=takes_ipv4_too
        )
    except (OSError, UnicodeError, TypeError) as error:
        raise PhrasehangError(f"cannot listen on {host}, port {port}: {error}") from error
    # Connections inherit this. Without it, each reply waits 40 ms between headers and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def server_for(application: ASGIApp, request_seconds: float) -> uvicorn.Server:
    """A connection is cut if a request and its reply take longer than `request_seconds`."""

    class TimedConnection(HttpToolsProtocol):
        """uvicorn alone would wait for ever for the rest of a request, and keep all its headers."""

        _head_bytes: int | None = 0  # None while a body is read

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._deadline = self.loop.call_later(request_seconds, transport.abort)
            if self.client and not is_loopback(self.client[0]):
                others = [each for each in self.connections if isinstance(each, TimedConnection)]
                addresses = [each.client[0] for each in others if each.client]
                if addresses.count(self.client[0]) > CONNECTIONS_AN_ADDRESS:
                    transport.abort()

        def data_received(self, data: bytes) -> None:
            if self._head_bytes is not None:
                self._head_bytes += len(data)
            super().data_received(data)
            if (self._head_bytes or 0) > HEAD_BYTES:
                self.transport.abort()

        def on_headers_complete(self) -> None:
            self._head_bytes = None
            super().on_headers_complete()

        def on_message_complete(self) -> None:
            self._head_bytes = 0
            super().on_message_complete()

        def on_response_complete(self) -> None:
            self._deadline.cancel()
            self._deadline = self.loop.call_later(request_seconds, self.transport.abort)
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            self._deadline.cancel()
            super().connection_lost(exc)

        def shutdown(self) -> None:
            self.transport.close()  # no request is worth waiting for

    config = uvicorn.Config(
        application,
        http=TimedConnection,
        ws="none",
        log_level="error",
        lifespan="off",
        server_header=False,
        access_log=False,
        forwarded_allow_ips=["127.0.0.1", "::1", "::ffff:127.0.0.1"],
        timeout_keep_alive=round(request_seconds),
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def serve_until_stopped(server: uvicorn.Server, listener: socket.socket) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # the hard limit is lower
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    # uvicorn stops in good order on SIGINT and SIGTERM only.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    server.run([listener])
