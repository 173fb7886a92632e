"""What every request passes before any route sees it."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chartcite.store import access
from chartcite.store.database import Store

_LOOPBACK = ("127.0.0.1", "localhost")
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"frame-ancestors 'none'"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


def cookie_name(request: HTTPConnection) -> str:
    """A browser shares its cookies among a host's ports, and each may serve another store."""
    return f"chartcite-{request.scope['server'][1]}"


@dataclass
class Guard:
    """Refuses foreign hosts, other sites and strangers, and leaves the caller's name in `request.state.who`."""

    app: ASGIApp
    store: Store
    hosts: Sequence[str]
    """The names under which a proxy serves it, in lower case."""
    trusted_header: str | None
    debug: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_privately(message: Message) -> None:
            await send({**message, "headers": [*message["headers"], *_HEADERS]} if "headers" in message else message)

        request = HTTPConnection(scope)
        try:
            request.state.who = self._who(request)
            await (self._refusal(request) or self.app)(scope, receive, send_privately)
        except Exception as error:  # It was answered with 500. Its text may quote a note, and must reach no log.
            if self.debug:
                raise
            print(f"Unexpected {type(error).__name__}. Serve with --debug for the traceback.", file=sys.stderr)

    def _refusal(self, request: HTTPConnection) -> JSONResponse | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        is_api = f"{request.scope['path']}/".startswith("/api/")
        name, _, port = host.partition(":")
        if name not in (*_LOOPBACK, *self.hosts) or (port and not port.isdigit()):
            return JSONResponse({"detail": "Unknown host. Behind a proxy, name it with --allow-host."}, 400)
        if is_api and not request.state.who:
            detail = "Sign in, or send a token as `Authorization: Bearer TOKEN`."
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        is_foreign = request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none") or bool(
            origin and urlsplit(origin).netloc != host and urlsplit(origin).hostname not in self.hosts
        )
        if is_foreign and (is_api or request.scope["method"] != "GET"):  # Another site may link to the page.
            return JSONResponse({"detail": "Requests from another site are refused."}, 403)
        return None

    def _who(self, request: HTTPConnection) -> str | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and (program := access.holder(self.store, "token", token.strip())):
            return program
        # Two values mean that the proxy added its own to one that the caller sent.
        if len(named := request.headers.getlist(self.trusted_header or "")) == 1:
            return named[0].encode("latin-1").decode(errors="replace").strip() or None
        return access.holder(self.store, "session", request.cookies.get(cookie_name(request), ""))
