"""The options that name a language model, which several commands share."""

import inspect
import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from ebmt.guiding.language_model import BUDGET, CONCURRENCY, KEY_VARIABLE, TIMEOUT, LanguageModel

Command = Callable[..., None]

_OF_SERVER = "model_url", "model_concurrency", "model_timeout"


def _model(
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="Your own language model, to translate.")
    ] = None,
    model_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help=f"Its OpenAI-style server. The key is {KEY_VARIABLE}."),
    ] = None,
    replies: Annotated[
        Path | None, typer.Option(help="In place of a server: the output of a batch of prompts.")
    ] = None,
    model_option: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=JSON", help="A field of each request. null removes one."),
    ] = None,
    model_concurrency: Annotated[int, typer.Option(min=1, help="Requests at once.")] = CONCURRENCY,
    model_timeout: Annotated[float, typer.Option(help="Seconds to wait for a reply.")] = TIMEOUT,
    prompt_budget: Annotated[int, typer.Option(min=0, help="Tokens of guidance.")] = BUDGET,
    with_background: Annotated[
        bool, typer.Option("--with-background", help="Let prompts quote the background's pairs.")
    ] = False,
) -> LanguageModel | None:
    if (model, model_url, replies) == (None, None, None):
        return None
    try:
        return LanguageModel(
            model or "",
            model_url,
            replies=replies,
            budget=prompt_budget,
            with_background=with_background,
            concurrency=model_concurrency,
            timeout=model_timeout,
            options=dict(map(_field, model_option or ())),
        )
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def _field(option: str) -> tuple[str, Any]:
    """Parse FIELD=VALUE. A value that is not JSON is a string, which spares it shell quoting."""
    name, _, value = option.partition("=")
    if not (name and value):
        raise ValueError(f"write --model-option {option} as FIELD=VALUE, such as max_tokens=4000.")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def with_model(*, server: bool = True, replies: bool = True) -> Callable[[Command], Command]:
    """Give a command these options, which reach it as its one parameter `model`.

    Without `server`, the command only writes prompts.
    """
    unwanted = {*_OF_SERVER * (not server), *["replies"] * (not replies)}
    added = [p for p in inspect.signature(_model).parameters.values() if p.name not in unwanted]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            model = _model(**{each.name: given.pop(each.name) for each in added})
            if server and model and model.url is None and model.replies is None:
                raise typer.BadParameter("give --model-url too. There is no default host.")
            command(**given, model=model)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "model"]
        run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
        return run

    return decorate
