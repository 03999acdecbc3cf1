"""The socket, and the server on it."""

import errno
import ipaddress
import os
import signal
import socket
from types import FrameType
from typing import TYPE_CHECKING, Any

import uvicorn

from anaphora.errors import InputError

if TYPE_CHECKING:
    from fastapi import FastAPI

_IDLE_SECONDS = 75
"""Longer than proxies keep an idle connection, so that they never send on one that we are closing."""


def _address(host: str, port: int) -> tuple[socket.AddressFamily, tuple[Any, ...]]:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError(f"no host {host!r}; give --host an address such as 127.0.0.1") from None
    # "localhost" may have both kinds of address, and every client can reach the IPv4 one.
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    return family, address


def is_loopback(host: str) -> bool:
    """Whether `listen` would let only this machine in."""
    return ipaddress.ip_address(_address(host, 0)[1][0]).is_loopback


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Clients that connect before the server runs wait in its backlog."""
    family, address = _address(host, port)
    try:
        listener = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} on {host} is in use; give another with --port") from None
        cause = os.strerror(error.errno).lower() if error.errno else error
        raise InputError(f"can't listen on {host}, port {port}: {cause}; change --host or --port") from None
    # Connections inherit this. Without it an answer's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_local(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if self.should_exit and sig == signal.SIGINT:
            # A second Ctrl-C. A thread in the model can't be interrupted, and there is nothing to save.
            os._exit(128 + sig)
        super().handle_exit(sig, frame)


def server_of(app: "FastAPI") -> uvicorn.Server:
    """It logs only its own faults, through whatever logging the process has."""
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        ws="none",
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
    )
    return _Server(config)
