"""The default chat generator: a server of your own that speaks OpenAI's chat completions."""

import ipaddress
import os
import socket
from typing import Any
from urllib.parse import urlsplit

from haystack import component
from haystack.dataclasses import ChatMessage
from haystack.utils import Secret

from chartcite.errors import ChartciteError

_CONNECT_SECONDS = 3
_HOSTED = {".openai": "OPENAI_BASE_URL", ".google_genai.": "GOOGLE_GEMINI_BASE_URL"}
"""Generators, by their module, that call their maker's service unless this variable names another address."""


@component
class LocalChatGenerator:
    """Talks to llama.cpp, vLLM, Ollama and the like at `url`. No key, header, address or proxy is the environment's.

    `timeout` closes a connection that stays silent. Retries are left to the stage.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8080/v1",
        model: str = "default",
        max_tokens: int = 512,
        timeout: float = 600,
        api_key: Secret | None = None,
        generation_kwargs: dict[str, Any] | None = None,
    ) -> None:
        if not _address(url):
            raise ChartciteError("The chat server's url must be a whole address, such as http://127.0.0.1:8080/v1.")
        self.url = url
        self.model = model
        self.max_tokens = max_tokens
        self.timeout = timeout
        self.api_key = api_key
        self.generation_kwargs = generation_kwargs

    def warm_up(self) -> None:
        if hasattr(self, "_client"):
            return
        from haystack.components.generators.chat import OpenAIChatGenerator

        client = OpenAIChatGenerator(
            api_key=self.api_key or Secret.from_token("none"),
            model=self.model,
            api_base_url=self.url if urlsplit(self.url).path.strip("/") else f"{self.url.rstrip('/')}/v1",
            generation_kwargs={"temperature": 0, "max_tokens": self.max_tokens, **(self.generation_kwargs or {})},
            timeout=self.timeout,
            max_retries=0,
            http_client_kwargs={
                "trust_env": False,
                "follow_redirects": False,
                "event_hooks": {"request": [self._own_headers]},
            },
        )
        client.warm_up()
        self._client = client

    def _own_headers(self, request: Any) -> None:
        """OpenAI's client adds an account's ids and any custom headers from the environment."""
        request.headers.clear()
        request.headers.update(
            {
                "Host": request.url.netloc.decode(),
                "Authorization": f"Bearer {self.api_key.resolve_value() if self.api_key else 'none'}",
                "Content-Type": "application/json",
                "Content-Length": str(len(request.content)),
            }
        )

    @component.output_types(replies=list[ChatMessage])
    def run(
        self, messages: list[ChatMessage], generation_kwargs: dict[str, Any] | None = None
    ) -> dict[str, list[ChatMessage]]:
        self.warm_up()
        return {"replies": self._client.run(messages, generation_kwargs=generation_kwargs)["replies"]}


def is_remote(generator: Any) -> bool:
    """Whether its settings name another machine. Where they do not tell, the network guard does."""
    if address := _address(_url_of(generator)):
        return not _is_here(address[0])
    return any(module in type(generator).__module__ for module in _HOSTED)


def check_listening(generator: Any) -> None:
    """Refuse a generator whose server should be on this machine and is not running. No other machine is contacted."""
    address = _address(_url_of(generator))
    if address and _is_here(address[0]):
        try:
            socket.create_connection(address, _CONNECT_SECONDS).close()
        except OSError:
            raise ChartciteError(
                f"No chat server is running at {address[0]} port {address[1]}. Start one, or give its address, "
                "as in --set writer.generator.url=http://127.0.0.1:11434/v1."
            ) from None


def _url_of(generator: Any) -> str:
    variables = [os.environ.get(name) for module, name in _HOSTED.items() if module in type(generator).__module__]
    return str(
        next(filter(None, [getattr(generator, "url", ""), getattr(generator, "api_base_url", ""), *variables]), "")
    )


def _address(url: str) -> tuple[str, int] | None:
    try:
        parts = urlsplit(url)
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        return (parts.hostname, parts.port or usual_port) if parts.hostname else None
    except (KeyError, ValueError):
        return None


def _is_here(host: str) -> bool:
    try:
        return host in ("localhost", "0.0.0.0") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
