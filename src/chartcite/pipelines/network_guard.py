"""Keeps running stages from reaching beyond this machine.

It sees what goes through Python's `socket`, `subprocess` and `os`. It stops mistakes and careless libraries; it is no
sandbox for hostile or native code.
"""

import contextlib
import functools
import ipaddress
import socket
import sys
import threading
import urllib.parse
import urllib.request
import weakref
from collections.abc import Callable, Iterator
from typing import Any

_SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"}
_PROGRAMS = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.startfile"}
_WATCHED = _SENDS | _LOOKUPS | _PROGRAMS | {"socket.__new__"}

_running: list[threading.Thread] = []
"""The threads that are running stages now. While there is one, the whole process is confined."""
_offspring: weakref.WeakSet[threading.Thread] = weakref.WeakSet()
"""Threads that a stage started. They stay confined after it returns."""
_preparing: list[threading.Thread] = []
_early_sockets: weakref.WeakSet[socket.socket] = weakref.WeakSet()
_proxy_ports: set[int] = set()


class RemoteRefusedError(PermissionError):
    """A stage tried to leave this machine. The text leaves out the address, which may be made of patient text."""


@contextlib.contextmanager
def local_only() -> Iterator[None]:
    """Refuse connections and look-ups beyond loopback, proxies on loopback, and other programs."""
    _note_proxies()
    for early in list(_early_sockets):
        # A connection that a stage opened while it loaded would outlive the check on connecting.
        with contextlib.suppress(OSError):
            if _is_remote(early, early.getpeername()):
                early.shutdown(socket.SHUT_RDWR)
    with _listed_in(_running):
        yield


def noting_sockets() -> contextlib.AbstractContextManager[None]:
    """Remember the sockets that this thread opens, so that `local_only` can cut the remote ones."""
    return _listed_in(_preparing)


@contextlib.contextmanager
def _listed_in(threads: list[threading.Thread]) -> Iterator[None]:
    _install()
    threads.append(threading.current_thread())
    try:
        yield
    finally:
        threads.remove(threading.current_thread())


@functools.cache
def _install() -> None:
    sys.addaudithook(_audit)
    # These resolve a host name before they raise their audit event, which would be too late for the look-up.
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, _checked_first(getattr(socket.socket, name)))
    start = threading.Thread.start

    @functools.wraps(start)
    def start_confined(self: threading.Thread) -> None:
        parent = threading.current_thread()
        if parent in _running or parent in _offspring:
            _offspring.add(self)
        start(self)

    threading.Thread.start = start_confined  # type: ignore[method-assign]  # Python 3.11 has no audit event for this.


def _checked_first(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def checked(self: socket.socket, *arguments: Any) -> Any:
        if arguments:
            _audit("socket.connect", (self, arguments[-1]))
        return method(self, *arguments)

    return checked


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _WATCHED:
        return
    thread = threading.current_thread()
    if event == "socket.__new__":
        if thread in _preparing and isinstance(arguments[0], socket.socket):
            _early_sockets.add(arguments[0])
    elif _running or thread in _offspring:
        if event in _PROGRAMS:
            raise RemoteRefusedError("start another program")
        if event in _SENDS and _is_remote(*arguments):
            raise RemoteRefusedError("connect beyond this machine, or to a proxy")
        if event in _LOOKUPS and not _is_loopback(arguments[0][0] if event.endswith("nameinfo") else arguments[0]):
            raise RemoteRefusedError("look up another machine")


def _is_remote(sock: socket.socket, address: Any) -> bool:
    if address is None or sock.family == getattr(socket, "AF_UNIX", None):
        return False
    return not isinstance(address, tuple) or not _is_loopback(address[0]) or address[1] in _proxy_ports


def _is_loopback(host: Any) -> bool:
    name = host.decode("ascii", "replace") if isinstance(host, bytes) else str(host or "localhost")
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name.lower() == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback or address.is_unspecified


def _note_proxies() -> None:
    """A proxy listens on loopback, but passes on what it gets."""
    ports = set()
    for kind, url in urllib.request.getproxies().items():
        with contextlib.suppress(ValueError):
            proxy = urllib.parse.urlsplit(url if "://" in url else f"http://{url}")
            if kind != "no" and _is_loopback(proxy.hostname):
                ports.add(proxy.port or {"http": 80, "https": 443}.get(proxy.scheme, 1080))
    _proxy_ports.intersection_update(ports)
    _proxy_ports.update(ports)
