"""Keeps other sites out. Without this, any page that the browser has open could reach a local app."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from anaphora.web.gate import Refusal

MAX_UPLOAD_BYTES, _MAX_BYTES = 70_000_000, 100_000
"""The first leaves room for 50 MB of files in base 64."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """`hosts` are the names that the app goes by, besides localhost.

    With `public` it also answers to any IP address: only a name can be pointed at it by someone else.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str] = (), public: bool = False) -> None:
        self._app, self._public = app, public
        self._hosts = {"localhost", *(_name_in(host) or host for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Refusal | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._answers_to(_name_in(host)):
            return Refusal(403, "the app doesn't go by this host name; if it should, add --allow-host NAME")
        foreign = headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}")
        # A link from elsewhere may open the page, which holds no data itself.
        linked = scope["path"] == "/" and scope["method"] == "GET"
        if foreign or not (linked or headers.get("sec-fetch-site", "none") in ("same-origin", "none")):
            return Refusal(403, "requests from other sites are refused; use the app's own page")
        if scope["method"] in ("GET", "HEAD"):
            return None
        # A browser lets another site send JSON only after asking, and we never say yes.
        if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            return Refusal(415, "send JSON, with the header 'Content-Type: application/json'")
        if "transfer-encoding" in headers:
            return Refusal(411, "send the body whole, with a Content-Length")
        uploading = scope["path"] == "/api/import"
        if int(headers.get("content-length", 0)) > (MAX_UPLOAD_BYTES if uploading else _MAX_BYTES):
            if uploading:
                return Refusal(
                    413, "the upload is over 50 MB; send fewer files, or use anaphora project import"
                )
            return Refusal(413, f"the request is over the limit of {_MAX_BYTES:,} bytes; send less")
        return None

    def _answers_to(self, name: str) -> bool:
        try:
            return ipaddress.ip_address(name).is_loopback or self._public or name in self._hosts
        except ValueError:
            return name in self._hosts


def _name_in(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
