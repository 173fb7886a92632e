"""Who may come in: reviewers by an invitation and then a password, and programs by a token."""

import hashlib
import hmac
import secrets
import time
from typing import Literal
from urllib.parse import quote

from chartcite.errors import ChartciteError
from chartcite.store.database import Store

Kind = Literal["invitation", "session", "token"]
LIFE: dict[Kind, int | None] = {"invitation": 7 * 86400, "session": 12 * 3600, "token": None}
"""In seconds."""
SHORTEST_PASSWORD = 10


class Denied(ChartciteError):
    """The sign-in failed."""


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= 100 or not name.isprintable():
        raise Denied("A name must have 1 to 100 printable characters.")
    return name


def issue(store: Store, kind: Kind, name: str) -> str:
    """A new secret, which cannot be read back."""
    secret, life = secrets.token_urlsafe(32), LIFE[kind]
    with store.transaction():
        store.run("DELETE FROM secrets WHERE expires < ?", time.time())
        name = store.value("SELECT name FROM secrets WHERE name=?", name) or name  # As it was first spelt.
        if kind == "invitation":
            store.run("DELETE FROM secrets WHERE kind='invitation' AND name=?", name)
        store.run("INSERT INTO secrets VALUES (?, ?, ?, ?)", _hash(secret), kind, name, life and time.time() + life)
        if kind == "session":
            store.log(name, "signed in")
        else:
            store.log(None, f"issued {kind}", detail=name)
    return secret


def invitation(store: Store, url: str, name: str = "") -> str:
    """A link to choose a password; with no name, for the first reviewer. No proxy is sent what follows `#`."""
    return f"{url.rstrip('/')}/sign-in#{issue(store, 'invitation', name)}{name and ':'}{quote(name)}"


def holder(store: Store, kind: Kind, secret: str) -> str | None:
    sql = "SELECT name FROM secrets WHERE hash=? AND kind=? AND (expires IS NULL OR expires > ?)"
    name: str | None = store.value(sql, _hash(secret), kind, time.time())
    return name


def accept(store: Store, secret: str, name: str, password: str) -> str:
    """Use up an invitation to set a password, which ends that reviewer's sessions. Returns a new one."""
    if len(password) < SHORTEST_PASSWORD:
        raise Denied(f"Choose a password of at least {SHORTEST_PASSWORD} characters.")
    hashed = _password_hash(password, secrets.token_hex(16))
    with store.transaction():
        invited = holder(store, "invitation", secret)
        if invited is None:
            raise Denied(
                "This link was used, replaced or is out of date. Sign in with your password, or ask for another."
            )
        name = invited or name
        store.run("DELETE FROM secrets WHERE kind != 'token' AND name IN (?, '')", name)
        store.run("INSERT INTO secrets VALUES (?, 'password', ?, NULL)", hashed, name)
        return issue(store, "session", name)


def sign_in(store: Store, name: str, password: str) -> str:
    """Returns a session. An unknown name takes as long as a wrong password, and is not logged: it may be anything."""
    row = store.run("SELECT hash, name FROM secrets WHERE kind='password' AND name=?", name).fetchone()
    known, spelt = row or (":", "unknown name")
    if not hmac.compare_digest(known, _password_hash(password, known.partition(":")[0])):
        store.log(spelt, "failed to sign in")
        raise Denied("The name or the password is wrong.")
    return issue(store, "session", spelt)


def sign_out(store: Store, who: str, session: str) -> None:
    with store.transaction():
        store.run("DELETE FROM secrets WHERE kind='session' AND hash=?", _hash(session))
        store.log(who, "signed out")


def revoke(store: Store, name: str) -> None:
    with store.transaction():
        if not store.run("DELETE FROM secrets WHERE name=?", name).rowcount:
            raise ChartciteError(f"Nobody named {name} has access. `chartcite store people` lists those who have.")
        store.log(None, "revoked", detail=name)


def people(store: Store) -> dict[str, str]:
    """Each name, with its ways in."""
    live = "kind != 'session' AND name != '' AND (expires IS NULL OR expires > ?)"
    return dict(
        store.run(f"SELECT name, group_concat(DISTINCT kind) FROM secrets WHERE {live} GROUP BY 1", time.time())
    )


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _password_hash(password: str, salt: str) -> str:
    return f"{salt}:{hashlib.scrypt(password.encode(), salt=salt.encode(), n=2**14, r=8, p=5).hex()}"
