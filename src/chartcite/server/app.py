"""Joins the routes and the guard, and serves them on loopback."""

import socket
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from chartcite.api import Answerer
from chartcite.errors import ChartciteError
from chartcite.server import bodies
from chartcite.server.drafting import drafting_routes
from chartcite.server.guard import Guard
from chartcite.server.reviewing import review_routes
from chartcite.server.signing_in import page_routes
from chartcite.store.access import Denied
from chartcite.store.database import Store
from chartcite.store.deciding import Conflict, Missing
from chartcite.version import __version__

_STATUSES: dict[type, int] = {Denied: 401, Missing: 404, Conflict: 409}


def application(
    store: Store,
    answerer: Answerer,
    hosts: Sequence[str] = (),
    trusted_header: str | None = None,
    debug: bool = False,
    glossary: str | None = None,
) -> Guard:
    app = FastAPI(
        title="chartcite",
        version=__version__,
        description=f"A body may have {bodies.BODY_BYTES:,} bytes. Get a token with `chartcite store token`.",
        max_body_size=bodies.BODY_BYTES,
        # Both viewers load scripts from another site, and a trace may hold a request's body.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={ChartciteError: _refused, RequestValidationError: _invalid},
        generate_unique_id_function=lambda route: route.name,
    )
    app.include_router(page_routes(store))
    app.include_router(review_routes(store), prefix="/api")
    app.include_router(drafting_routes(store, answerer, glossary), prefix="/api")
    described = app.openapi()
    described["components"]["schemas"] |= bodies.response_schemas()
    described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    described["security"] = [{"token": []}]
    return Guard(app, store, [host.lower().partition(":")[0] for host in hosts], trusted_header, debug)


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError:
        raise ChartciteError(f"Port {port} is in use, or not yours to use. Name another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each answer waits 40 ms for its second packet.
    return listener


def run(app: Guard, listener: socket.socket) -> None:
    settings = uvicorn.Config(app, lifespan="off", ws="none", log_level="error", access_log=False, proxy_headers=False)
    uvicorn.Server(settings).run([listener])


async def _refused(_: Request, error: ChartciteError) -> JSONResponse:
    """Any other error of ours is the disk's or a model's, and worth trying again."""
    return JSONResponse({"detail": str(error)}, _STATUSES.get(type(error), 503))


async def _invalid(_: Request, error: RequestValidationError) -> JSONResponse:
    """Without the input, which a caller might log."""
    problems = [{name: problem[name] for name in ("loc", "msg", "type")} for problem in error.errors()[:10]]
    return JSONResponse({"detail": problems}, 422)
