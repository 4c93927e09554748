"""Base classes and options of every command: lazy loading, and errors without tracebacks."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from extractor.errors import WikianchorError

EXTRA_BY_MODULE = {
    **dict.fromkeys(["pyspark", "py4j", "pandas", "httpx", "packaging", "psutil", "tenacity"], "spark"),
    **dict.fromkeys(["fastapi", "pydantic", "starlette", "uvicorn", "anyio"], "serve"),
    "rhoknp": "knp",
}


@contextmanager
def convert_errors() -> Iterator[None]:
    """Convert expected errors to `ClickException`, which prints one line and exits with 1."""
    try:
        yield
    except WikianchorError as error:
        raise click.ClickException(str(error)) from error
    except BrokenPipeError:
        raise  # click handles it without a message
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error
    except ModuleNotFoundError as error:
        extra = EXTRA_BY_MODULE.get((error.name or "").partition(".")[0])
        if extra is None:
            raise
        raise click.ClickException(
            f"This command requires the `{extra}` extra. In a checkout of wikianchor, run: pip install '.[{extra}]'"
        ) from error


class PlainCommand(click.Command):
    """A command with the error handling of `LazyGroup`, for use outside a group."""

    def invoke(self, ctx: click.Context) -> Any:
        with convert_errors():
            return super().invoke(ctx)


class LazyGroup(click.Group):
    """Imports a command's module only when the command is invoked."""

    def __init__(self, *args: Any, locations: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, context_settings={"help_option_names": ["-h", "--help"]}, **kwargs)
        self.locations = locations

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.locations)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.locations:
            return None
        return getattr(import_module(self.locations[cmd_name]), cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        with convert_errors():
            return super().invoke(ctx)


def validate_encoding(ctx: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    try:
        "".encode(name)
    except (LookupError, ValueError) as error:
        raise click.BadParameter(f"{name} is not a text encoding. Try utf-8, cp932, euc-jp or utf-16.") from error
    return codecs.lookup(name).name


model_option = click.option(
    "--model",
    type=click.Path(path_type=Path),
    help="Model directory, or the name of a published site.  [default: the published model]",
)
encoding_option = click.option(
    "--encoding", default="utf-8", show_default=True, callback=validate_encoding, help="Encoding of the input files."
)
