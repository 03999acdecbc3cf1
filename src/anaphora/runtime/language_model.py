"""A language model that the user names: an OpenAI-compatible endpoint, or a Hugging Face model run here.

There is no default. Nothing is loaded or contacted before the first question.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import urlsplit

from anaphora.errors import InputError, ModelError
from anaphora.runtime.quoting import KEY_VARIABLE, api_key, brief

if TYPE_CHECKING:
    from openai import APIStatusError, OpenAI

    from anaphora.runtime.local_language_model import LocalModel

Messages = Sequence[Mapping[str, str]]
"""A conversation, as `{"role": "system" | "user" | "assistant", "content": text}` for each turn."""

TIMEOUT = 60.0

_INSTALL = 'in a clone of anaphora, run: pip install ".[{}]"'
_REMEDIES = {
    401: f"set {KEY_VARIABLE} to a key that it accepts",
    403: f"set {KEY_VARIABLE} to a key that it accepts",
    404: "check the model's name, and the address, which usually ends in /v1",
    429: "try again later",
}


class LanguageModel:
    """The model `name` at the endpoint `url`, or without one the Hugging Face model or folder `name`.

    `timeout` is the seconds to wait for one answer. After a time-out, a lost connection, a rate limit or
    a server's error, an endpoint is asked `retries` more times. Its key is read from OPENAI_API_KEY.
    """

    def __init__(
        self, name: str, *, url: str | None = None, timeout: float = TIMEOUT, retries: int = 2
    ) -> None:
        if not name.strip():
            raise InputError("the language model's name is empty; give the name of one")
        if not 0 < timeout < math.inf:
            raise InputError(f"the time-out is {timeout}; give a number of seconds above 0")
        if retries < 0:
            raise InputError(f"retries is {retries}; give 0 or more")
        if url is not None:
            _check_address(url)
        self.name, self.url, self.timeout, self.retries = name, url, timeout, retries
        # A model that reasons takes neither a temperature nor `max_tokens`, which older servers need.
        self._reasons = False

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy for another process has the settings, and opens its own connection or weights."""
        settings = {name: value for name, value in vars(self).items() if name not in ("_client", "_local")}
        return type(self), (self.name,), settings

    def ask(self, messages: Messages, max_tokens: int = 64) -> str:
        """The most likely answer, which is empty if the model declines. Any failure is a `ModelError`."""
        if self.url is None:
            return self._local.answer(messages, max_tokens, self.timeout)
        return self._asked_remotely(messages, max_tokens)

    @cached_property
    def _local(self) -> "LocalModel":
        try:
            from anaphora.runtime.local_language_model import LocalModel
        except ModuleNotFoundError as error:
            remedy = f"{_INSTALL.format('llm-local')}, or give an endpoint's address"
            raise ModelError(f"running {self.name} here needs {error.name}; {remedy}") from None
        return LocalModel(self.name)

    @cached_property
    def _client(self) -> "OpenAI":
        try:
            from openai import OpenAI
        except ModuleNotFoundError:
            raise ModelError(f"an endpoint needs openai; {_INSTALL.format('llm')}") from None
        key = api_key()
        if not (key.isascii() and key.isprintable()):
            raise ModelError(f"{KEY_VARIABLE} has a character that no key has; set it to the key alone")
        # The client insists on a key, and local servers want none.
        return OpenAI(
            base_url=self.url, api_key=key or "none", timeout=self.timeout, max_retries=self.retries
        )

    def _asked_remotely(self, messages: Messages, max_tokens: int) -> str:
        client = self._client
        import openai

        tries = f" in {self.retries + 1} tries" if self.retries else ""
        # What a model spends on reasoning counts towards its limit, and would leave nothing for the answer.
        limits: dict[str, Any] = {"max_completion_tokens": max_tokens + 4096}
        if not self._reasons:
            limits = {"max_tokens": max_tokens, "temperature": 0}
        try:
            reply = client.chat.completions.create(model=self.name, messages=cast(Any, messages), **limits)
            content = reply.choices[0].message.content or ""
            return content.strip()
        except openai.APITimeoutError:
            cause = f"no answer within {self.timeout:g} s{tries}; raise the time-out (--llm-timeout)"
        except openai.APIConnectionError as error:
            cause = f"no connection{tries} ({brief(error.__cause__ or error)}); check that it is running"
        except openai.APIStatusError as error:
            if not self._reasons and error.status_code == 400 and error.param in limits:
                self._reasons = True
                return self._asked_remotely(messages, max_tokens)
            cause = _refusal(error)
        except (openai.APIError, AttributeError, LookupError, TypeError, ValueError):
            # The client doesn't validate: it hands back whatever came with status 200, a web page too.
            cause = "its reply is no chat completion; check the address, which usually ends in /v1"
        raise ModelError(f"{self.name} at {self.url}: {cause}")


def _check_address(url: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if "@" in url or "?" in url:
        raise InputError(f"the endpoint's address has a password or a query; give a key in {KEY_VARIABLE}")
    if not usable or not url.isprintable() or " " in url:
        raise InputError(f"{url!r} is no endpoint's address; give one such as http://localhost:8000/v1")


def _refusal(error: "APIStatusError") -> str:
    body = error.body
    said = (body.get("message") or body.get("detail") or "") if isinstance(body, dict) else body or ""
    status = error.status_code
    remedy = _REMEDIES.get(status, "see the server's log" if status >= 500 else "check the model's name")
    return f"status {status}{f' ({brief(said)})' if said else ''}; {remedy}"
