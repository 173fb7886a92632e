"""Mock chat services on loopback, in the documented formats of Gemini and of OpenAI's chat completions.

    with GeminiServer(lambda prompt: "A reply.") as server: ...

The function gets each `Prompt`, and returns the reply's text or a `Fault`.
"""

import enum
import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from unittest import mock

import yaml

from chartcite.runtime.chat import build_chat_generator


class Fault(enum.Enum):
    BLOCKED = enum.auto()
    PROMPT_BLOCKED = enum.auto()
    CUT_SHORT = enum.auto()
    RATE_LIMITED = enum.auto()
    TOLD_TO_WAIT = enum.auto()
    """A rate limit that asks for a wait of WAIT_SECONDS."""
    OVERLOADED = enum.auto()
    BAD_REQUEST = enum.auto()
    RECITED = enum.auto()
    """Gemini alone: stopped part of the way, with the finish reason RECITATION."""
    SILENT = enum.auto()
    ABORTED = enum.auto()
    REPEATING = enum.auto()


WAIT_SECONDS = 900


class Prompt(NamedTuple):
    system: str
    user: str


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if outcome := self.server.answer(self.path, self.headers, body):
            content = json.dumps(outcome[1]).encode()
            self.send_response(outcome[0])
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            for name, value in dict(*outcome[2:]).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class _ChatServer(ThreadingHTTPServer):
    """While it is open, the environment points its service's client here, with a made-up key and no proxy."""

    def __init__(self, reply):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply, self.prompts, self.url = reply, [], f"http://127.0.0.1:{self.server_port}"
        self.requests = []  # the headers and body of each
        self._closing = threading.Event()

    def __enter__(self):
        kept = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self._environment = mock.patch.dict(os.environ, kept | self.variables, clear=True)
        self._environment.start()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self.shutdown()
        self.server_close()
        self._environment.stop()

    def yaml_file(self, folder):
        """A file that names this service's Haystack generator."""
        path = folder / "generator.yaml"
        path.write_text(yaml.safe_dump(self.settings))
        return path

    def generator(self):
        return build_chat_generator(self.settings, "the mock", ["chartcite"])

    def answer(self, path, headers, body):
        if not self.accepts(path, headers):
            return 404, {"error": {"code": 404, "message": "Unknown path or key.", "status": "NOT_FOUND"}}
        self.requests.append((headers, body))
        self.prompts.append(prompt := self.prompt(body))
        reply = self.reply(prompt)
        if reply is Fault.SILENT:
            self._closing.wait()
            return None
        if reply is Fault.RATE_LIMITED:  # It quotes the prompt, as a real error may.
            return 429, {"error": {"code": 429, "message": prompt.user, "status": "RESOURCE_EXHAUSTED"}}
        if reply is Fault.TOLD_TO_WAIT:
            return self.told_to_wait()
        if code := {Fault.OVERLOADED: 503, Fault.BAD_REQUEST: 400}.get(reply):
            return code, {"error": {"code": code, "message": prompt.user}}
        return 200, self.response(reply)


class GeminiServer(_ChatServer):
    """`POST /v1beta/models/{model}:generateContent`, or the same under `/v1`."""

    @property
    def variables(self):
        return {"GOOGLE_GEMINI_BASE_URL": self.url, "GOOGLE_API_KEY": "made-up"}

    @property
    def settings(self):
        return {
            "type": "haystack_integrations.components.generators.google_genai.chat.chat_generator"
            ".GoogleGenAIChatGenerator",
            "init_parameters": {"model": "gemini-mock", "max_retries": 0},
        }

    def accepts(self, path, headers):
        known = re.search(r"/v1(beta)?/models/gemini-mock:generateContent$", path)
        return known and headers["x-goog-api-key"] == "made-up"

    def prompt(self, body):
        return Prompt(body["systemInstruction"]["parts"][0]["text"], body["contents"][-1]["parts"][0]["text"])

    def told_to_wait(self):
        details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{WAIT_SECONDS}s"}]
        return 429, {"error": {"code": 429, "message": "Quota.", "status": "RESOURCE_EXHAUSTED", "details": details}}

    def response(self, reply):
        usage = {"usageMetadata": {"promptTokenCount": 9, "candidatesTokenCount": 3, "totalTokenCount": 12}}
        if reply is Fault.PROMPT_BLOCKED:
            return {"promptFeedback": {"blockReason": "SAFETY"}, **usage}
        if reply is Fault.BLOCKED:
            return {"candidates": [{"finishReason": "SAFETY", "index": 0}], **usage}
        text, finish = {
            Fault.CUT_SHORT: ("Half a", "MAX_TOKENS"),
            Fault.RECITED: ("Half a", "RECITATION"),
        }.get(reply, (reply, "STOP"))
        content = {"role": "model", "parts": [{"text": text}]}
        return {"candidates": [{"content": content, "finishReason": finish, "index": 0}], **usage}


class OpenAIServer(_ChatServer):
    """`POST /v1/chat/completions`, which local servers speak too."""

    @property
    def variables(self):
        return {"OPENAI_API_KEY": "made-up"}

    @property
    def settings(self):
        return {
            "type": "haystack.components.generators.chat.openai.OpenAIChatGenerator",
            "init_parameters": {"model": "mock", "api_base_url": f"{self.url}/v1", "max_retries": 0},
        }

    def accepts(self, path, headers):
        return path.endswith("/v1/chat/completions") and headers["Authorization"] == "Bearer made-up"

    def prompt(self, body):
        return Prompt(body["messages"][0]["content"], body["messages"][-1]["content"])

    def told_to_wait(self):
        return 429, {"error": {"code": 429, "message": "Slow down."}}, {"Retry-After": str(WAIT_SECONDS)}

    def response(self, reply):
        text, finish = {
            Fault.BLOCKED: (None, "content_filter"),
            Fault.PROMPT_BLOCKED: (None, "content_filter"),
            Fault.CUT_SHORT: ("Half a", "length"),
            Fault.ABORTED: ("Half a", "abort"),
            Fault.REPEATING: ("Half a a a", "repetition"),
        }.get(reply, (reply, "stop"))
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 0,
            "model": "mock",
            "choices": [{"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}],
            "usage": {"prompt_tokens": 9, "completion_tokens": 3, "total_tokens": 12},
        }


class LocalServer(OpenAIServer):
    """The same with no key, as llama.cpp, vLLM and Ollama run by default."""

    @property
    def variables(self):
        return {}

    @property
    def settings(self):
        return {"type": "chartcite.runtime.local_chat.LocalChatGenerator", "init_parameters": {"url": f"{self.url}/v1"}}

    def accepts(self, path, headers):
        return path.endswith("/v1/chat/completions")
