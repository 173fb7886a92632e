"""Loading any Haystack chat generator, and asking it so that a failure costs one reply and quotes no patient text."""

import inspect
import json
import queue
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from chartcite.data.records import Record
from chartcite.errors import ChartciteError

REMOTE_REFUSED = "not on this machine"
_UNFINISHED = {"content_filter": "blocked", "length": "cut short"}
_EXAMPLE = "Write `type: module.Class`, and its settings under `init_parameters:`."


@dataclass(frozen=True, repr=False)
class ChatReply(Record):
    """A model's whole reply, or in a few words why there is none."""

    text: str = ""
    failure: str | None = None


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
        is_chat = "messages" in inspect.signature(generator.run).parameters
        if is_chat and hasattr(generator, "warm_up"):
            generator.warm_up()
    except Exception as error:
        raise ChartciteError(f"{origin}: {name} cannot be loaded. {_load_fix(name, error)}") from error
    if not is_chat:
        raise ChartciteError(f"{origin}: {name} takes no chat messages. Name a chat generator.")
    return generator


def ask(generator: Any, instructions: str, material: Any, timeout: float = 60) -> ChatReply:
    """Send `instructions` as the system message and `material` as JSON, so that no text in it can end its field.

    A call that outlasts `timeout` seconds is left to end in the background.
    """
    from haystack.dataclasses import ChatMessage

    messages = [ChatMessage.from_system(instructions), ChatMessage.from_user(json.dumps(material, ensure_ascii=False))]
    outcome: queue.SimpleQueue[ChatReply] = queue.SimpleQueue()

    def call() -> None:
        try:
            outcome.put(_reply(generator.run(messages=messages)["replies"]))
        except Exception as error:
            outcome.put(ChatReply(failure=_reason(error)))

    threading.Thread(target=call, daemon=True).start()
    try:
        return outcome.get(timeout=timeout)
    except queue.Empty:
        return ChatReply(failure="timed out")


def json_object(text: str) -> dict[str, Any] | None:
    """The JSON object in a reply, which models often put in a code fence or after a few words."""
    try:
        found: dict[str, Any] = json.loads(text[text.index("{") : text.rindex("}") + 1])
    except (ValueError, RecursionError):
        return None
    return found


def _reply(replies: Sequence[Any]) -> ChatReply:
    if replies and (failure := _UNFINISHED.get(replies[0].meta.get("finish_reason"))):
        return ChatReply(failure=failure)
    text = (replies[0].text or "").strip() if replies else ""
    return ChatReply(text, None if text else "empty reply")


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
        return "timed out"
    return "no connection" if "Connect" in names else type(error).__name__


def _load_fix(name: str, error: Exception) -> str:
    causes = list(_causes(error))
    if any(isinstance(cause, ModuleNotFoundError) for cause in causes):
        if ".google_genai." in name:
            return "Check the name, and in chartcite's folder run: pip install '.[gemini]'"
        return "Check the name, and install its package."
    if "allowlist" in str(error):
        return (
            f"It would run code from outside Haystack. If you trust it, add --allow-module {name.rpartition('.')[0]}."
        )
    return str(error.__cause__ or error).strip().partition("\n")[0]
