"""The options that name a language model, as annotations: `llm: Name = None`, `llm_url: Url = None`."""

from typing import Annotated

import typer

from anaphora.errors import InputError
from anaphora.runtime.language_model import TIMEOUT, LanguageModel
from anaphora.runtime.quoting import KEY_VARIABLE

Name = Annotated[
    str | None,
    typer.Option(
        "--llm", metavar="NAME", help="A language model: one at --llm-url, else a Hugging Face one, run here."
    ),
]
Url = Annotated[
    str | None,
    typer.Option(
        "--llm-url",
        metavar="URL",
        help=f"An OpenAI-compatible endpoint; any key is read from {KEY_VARIABLE}.",
    ),
]
Timeout = Annotated[
    float | None,
    typer.Option("--llm-timeout", metavar="SECONDS", help=f"The wait for each answer; else {TIMEOUT:g}."),
]


def language_model(name: str | None, url: str | None, timeout: float | None) -> LanguageModel | None:
    """The model that the three options name, if any. It is not loaded or contacted until it is asked."""
    if name is None:
        if url is not None or timeout is not None:
            option = "'--llm-timeout'" if url is None else "'--llm-url'"
            raise typer.BadParameter("give the model's name too, with --llm", param_hint=option)
        return None
    try:
        return LanguageModel(name, url=url, timeout=TIMEOUT if timeout is None else timeout)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
