"""A Hugging Face model run in this process. Only `LanguageModel` imports this, and with it torch."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import torch
import transformers

from anaphora.errors import ModelError
from anaphora.runtime.quoting import brief


class LocalModel:
    """A chat model, a text-to-text model such as FLAN-T5, or one that only continues a text."""

    def __init__(self, name: str) -> None:
        self._name = name
        try:
            with _quiet():
                config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
                self._text_to_text = bool(config.is_encoder_decoder)
                kind: Any = transformers.AutoModelForCausalLM
                if self._text_to_text:
                    kind = transformers.AutoModelForSeq2SeqLM
                self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
                    name, trust_remote_code=False
                )
                device = "cuda" if torch.cuda.is_available() else "cpu"
                # Half precision is several times slower on most processors.
                precision = "auto" if device == "cuda" else torch.float32
                self._network: Any = kind.from_pretrained(
                    name, use_safetensors=True, trust_remote_code=False, dtype=precision
                ).to(device)
        except Exception as error:  # the hub, the tokenizers and the weights each have errors of their own
            remedy = "give a Hugging Face model or a folder with safetensors, or an endpoint's address"
            raise ModelError(f"can't load the language model {name} ({brief(error)}); {remedy}") from None
        self._window: int | None = getattr(config, "max_position_embeddings", None)

    def answer(self, messages: Sequence[Mapping[str, str]], max_tokens: int, timeout: float) -> str:
        with _quiet():
            ids = self._encoded(messages).to(self._network.device)
            length = ids.shape[1]
            if self._window and length + max_tokens > self._window:
                size = f"{length + max_tokens:,} tokens are more than its {self._window:,}"
                raise ModelError(f"{self._name}: {size}; use a model with a longer context")
            started = time.monotonic()
            output = self._network.generate(
                ids,
                attention_mask=torch.ones_like(ids),
                max_new_tokens=max_tokens,
                max_time=timeout,
                do_sample=False,
            )[0]
        if time.monotonic() - started > timeout:
            raise ModelError(
                f"{self._name}: no answer within {timeout:g} s; raise the time-out (--llm-timeout)"
            )
        said = self._tokenizer.decode(
            output if self._text_to_text else output[length:], skip_special_tokens=True
        )
        return str(said).strip()

    def _encoded(self, messages: Sequence[Mapping[str, str]]) -> Any:
        from jinja2 import TemplateError

        if self._text_to_text or not self._tokenizer.chat_template:
            # An answer goes on the line of its question, where such a model is to put its own.
            text = "".join((" " if m["role"] == "assistant" else "\n\n") + m["content"] for m in messages)
            return self._tokenizer(text.lstrip(), return_tensors="pt")["input_ids"]
        try:
            return self._tokenizer.apply_chat_template(
                [dict(message) for message in messages],
                add_generation_prompt=True,
                enable_thinking=False,
                return_tensors="pt",
                return_dict=True,
            )["input_ids"]
        except TemplateError as error:
            raise ModelError(f"{self._name} can't take the prompt ({brief(error)}); use another") from None


@contextmanager
def _quiet() -> Iterator[None]:
    """The library prints nothing, and transformers would: progress bars, and advice on every answer."""
    logging: Any = transformers.logging
    level, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if bars:
            logging.enable_progress_bar()
