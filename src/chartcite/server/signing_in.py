"""The routes of the two pages, and of signing in and out."""

import time
from collections import deque

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from chartcite.review.page import assembled, frame
from chartcite.server import bodies
from chartcite.server.guard import cookie_name
from chartcite.store import access
from chartcite.store.database import Store

_TRIES, _SECONDS = 5, 300


def page_routes(store: Store) -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    review, form = "".join(frame("server")), assembled("sign_in.html", "dom requests sign_in", is_served=True)
    tries: deque[tuple[str, float]] = deque(maxlen=10_000)

    @routes.get("/")
    def review_page(request: Request) -> Response:
        """Every address is relative, so that a proxy may serve it under any path."""
        return HTMLResponse(review) if request.state.who else RedirectResponse("sign-in", 303)

    @routes.get("/sign-in")
    def sign_in_page() -> Response:
        return HTMLResponse(form)

    @routes.post("/sign-in", max_body_size=10_000)
    def sign_in(given: bodies.SignIn, request: Request, response: Response) -> None:
        name = access.checked_name(given.name)
        if given.invitation:
            session = access.accept(store, given.invitation, name, given.password)
        else:
            tries.append(this := (name.lower(), time.monotonic()))  # Before the check, or guesses could race it.
            if sum(tried == this[0] and this[1] - at < _SECONDS for tried, at in list(tries)) > _TRIES:
                tries.remove(this)
                raise HTTPException(429, "Too many tries for this name. Wait five minutes.")
            session = access.sign_in(store, name, given.password)
            tries.remove(this)
        is_secure = request.headers.get("origin", "").startswith("https:")
        response.set_cookie(cookie_name(request), session, secure=is_secure, httponly=True, samesite="lax")

    @routes.post("/api/sign-out")
    def sign_out(who: bodies.Who, request: Request, response: Response) -> None:
        access.sign_out(store, who, request.cookies.get(cookie_name(request), ""))
        response.delete_cookie(cookie_name(request))

    return routes
