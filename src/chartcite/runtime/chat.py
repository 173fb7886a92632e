"""Loading any Haystack chat generator, and asking it so that a failure costs one reply and quotes no patient text."""

import contextlib
import inspect
import json
import queue
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from chartcite.data.records import Record
from chartcite.errors import ChartciteError

REMOTE_REFUSED = "not on this machine"
TIMED_OUT = "timed out"
NO_CONNECTION = "no connection"
POLL_SECONDS = 0.1
_GEMINI = ".google_genai."
_TURN_TOKEN = re.compile(r"<(?=[A-Za-z/|｜<])|\[(?=/?[A-Z_]{3,30}\])")
_SECONDS = r"(\d{1,9}(?:\.\d+)?)"
_RETRY_INFO = re.compile(rf"'retryDelay': '{_SECONDS}s'")
_FINISHED = {None, "stop", "stop_sequence", "eos", "eos_token", "end_turn"}  # some generators give no reason
_REASONING = r"(?:\w+:)?(?:think(?:ing)?|thought|reasoning)"
_REASONING_START = re.compile(rf"[<\[◁]{_REASONING}[>\]▷]|<\|channel\|>", re.IGNORECASE)
_REASONING_END = re.compile(rf"[<\[◁]/{_REASONING}[>\]▷]|<\|channel\|>final<\|message\|>", re.IGNORECASE)
_EXAMPLE = "Write `type: module.Class`, and its settings under `init_parameters:`."


@dataclass(frozen=True, repr=False)
class ChatRequest(Record):
    """`instructions` are the system message and hold no patient text. `material` is sent as JSON."""

    instructions: str
    material: Any
    examples: tuple[tuple[Any, str], ...] = ()
    """Earlier turns: some material, and the right reply to it."""
    temperature: float | None = None


@dataclass(frozen=True, repr=False)
class ChatReply(Record):
    """A model's whole reply, or in a few words why there is none."""

    text: str = ""
    failure: str | None = None
    retry_after: float = 0


def load_chat_generator(path: Path, allowed_modules: Sequence[str] = ()) -> Any:
    """The warmed-up generator that a YAML file describes with `type` and `init_parameters`."""
    try:
        settings = yaml.safe_load(path.read_bytes())
    except (yaml.YAMLError, ValueError, RecursionError):
        raise ChartciteError(f"{path} is not valid YAML. {_EXAMPLE}") from None
    return build_chat_generator(settings, str(path), allowed_modules)


def build_chat_generator(settings: Any, origin: str, allowed_modules: Sequence[str] = ()) -> Any:
    """The same from a mapping, which errors call `origin`. Its class is Haystack's or from `allowed_modules`."""
    from haystack import Pipeline

    if not isinstance(settings, dict) or set(settings) - {"init_parameters"} != {"type"}:
        raise ChartciteError(f"{origin} does not describe a chat generator. {_EXAMPLE}")
    name = str(settings["type"])
    layout = {"components": {"chat": {"type": name, "init_parameters": settings.get("init_parameters") or {}}}}
    try:
        generator = Pipeline.from_dict(layout, allowed_modules=list(allowed_modules)).remove_component("chat")
        is_chat = is_chat_generator(generator)
        if is_chat and hasattr(generator, "warm_up"):
            generator.warm_up()
    except Exception as error:
        raise ChartciteError(f"{origin}: {name} cannot be loaded. {_load_fix(name, error)}") from error
    if not is_chat:
        raise ChartciteError(f"{origin}: {name} takes no chat messages. Name a chat generator.")
    return generator


def is_chat_generator(generator: Any) -> bool:
    return hasattr(generator, "run") and "messages" in inspect.signature(generator.run).parameters


def ask(generator: Any, instructions: str, material: Any, timeout: float = 60) -> ChatReply:
    """Send one request. A call that outlasts `timeout` seconds is left to end in the background."""
    return within(timeout, lambda: send(generator, ChatRequest(instructions, material)))


def within(seconds: float, call: Callable[[], ChatReply], abandoned: threading.Event | None = None) -> ChatReply:
    """The call's reply, unless the time runs out or `abandoned` is set first."""
    outcome: queue.SimpleQueue[ChatReply] = queue.SimpleQueue()
    threading.Thread(target=lambda: outcome.put(call()), daemon=True).start()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and not (abandoned and abandoned.is_set()):
        with contextlib.suppress(queue.Empty):
            return outcome.get(timeout=POLL_SECONDS)
    return ChatReply(failure=TIMED_OUT)


def send(generator: Any, request: ChatRequest) -> ChatReply:
    """One call of the generator, however long it takes. It never raises."""
    from haystack.dataclasses import ChatMessage

    try:
        messages = [ChatMessage.from_system(request.instructions)]
        for material, reply in request.examples:
            messages += [ChatMessage.from_user(as_json(material)), ChatMessage.from_assistant(reply)]
        messages.append(ChatMessage.from_user(as_json(request.material)))
        options = {}
        if request.temperature is not None and "generation_kwargs" in inspect.signature(generator.run).parameters:
            options["generation_kwargs"] = {"temperature": request.temperature}
        return _reply(generator.run(messages=messages, **options)["replies"], _GEMINI in type(generator).__module__)
    except Exception as error:
        return ChatReply(failure=_reason(error), retry_after=_retry_after(error))


def as_json(material: Any) -> str:
    """JSON in which no text can end its field, or spell a token that ends the user's turn, such as `<|im_end|>`."""
    return _TURN_TOKEN.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(material, ensure_ascii=False))


def json_object(text: str) -> dict[str, Any] | None:
    """The JSON object in a reply, which models often put in a code fence or after a few words."""
    try:
        found: dict[str, Any] = json.loads(text[text.index("{") : text.rindex("}") + 1])
    except (ValueError, RecursionError):
        return None
    return found


def _reply(replies: Sequence[Any], from_gemini: bool) -> ChatReply:
    finish = replies[0].meta.get("finish_reason") if replies else None
    text = _REASONING_END.split(replies[0].text or "")[-1].strip() if replies else ""
    if (finish or None) not in _FINISHED or _REASONING_START.search(text):
        return ChatReply(failure="blocked" if finish == "content_filter" else "cut short")
    if text and from_gemini and not finish:  # Haystack has no name for RECITATION, LANGUAGE, OTHER and newer reasons.
        return ChatReply(failure="blocked")
    return ChatReply(text, None if text else "empty reply")


def _retry_after(error: Exception) -> float:
    """The wait that the service asked for: in seconds in a Retry-After header, or in Gemini's RetryInfo."""
    for cause in _causes(error):
        header = (getattr(getattr(cause, "response", None), "headers", None) or {}).get("retry-after", "")
        if found := re.fullmatch(_SECONDS, header) or _RETRY_INFO.search(str(getattr(cause, "details", ""))):
            return float(found[1])
    return 0


def _causes(error: BaseException) -> Iterator[BaseException]:
    """The error and those that led to it. Clients wrap the one that matters several times."""
    waiting, seen = [error], set()
    while waiting:
        if id(cause := waiting.pop()) not in seen:
            seen.add(id(cause))
            yield cause
            waiting += filter(None, (cause.__context__, cause.__cause__, *getattr(cause, "exceptions", ())))


def _reason(error: Exception) -> str:
    """Made of class names and status codes alone: a service's error text may quote the prompt."""
    causes = list(_causes(error))
    names = " ".join(type(cause).__name__ for cause in causes)
    if "RemoteRefusedError" in names:
        return REMOTE_REFUSED
    for cause in causes:
        if isinstance(status := getattr(cause, "status_code", None) or getattr(cause, "code", None), int):
            return f"HTTP {status}"
    if "Timeout" in names:
        return TIMED_OUT
    return NO_CONNECTION if "Connect" in names else type(error).__name__


def _load_fix(name: str, error: Exception) -> str:
    causes = list(_causes(error))
    if any(isinstance(cause, ModuleNotFoundError) for cause in causes):
        if _GEMINI in name:
            return "Check the name, and in chartcite's folder run: pip install '.[gemini]'"
        return "Check the name, and install its package."
    if "allowlist" in str(error):
        return (
            f"It would run code from outside Haystack. If you trust it, add --allow-module {name.rpartition('.')[0]}."
        )
    return str(error.__cause__ or error).strip().partition("\n")[0]
