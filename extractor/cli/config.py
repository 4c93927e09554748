"""Reads a project's options from wikianchor.toml."""

import os
import tomllib
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from extractor.errors import WikianchorError
from extractor.file_io import STANDARD_STREAM, read_text

CONFIG_NAME = "wikianchor.toml"
COMMAND_TABLES = ("link", "suggest")
# A file in a cloned repository must not choose what is overwritten, and a title belongs to one document.
COMMAND_LINE_ONLY = frozenset(
    {"out", "out-dir", "in-place", "diff", "check", "title", "headline", "config", "no-config"}
)
KEY_ALIASES = {"exclude-sections": "exclude-section", "excluded-sections": "exclude-section"}


class ConfigurableCommand(click.Command):
    """Takes missing options from wikianchor.toml. The callback receives its resolved path, or None, as `config`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        file_type = click.Path(exists=True, dir_okay=False, path_type=Path)
        self.params += [
            click.Option(["--config"], type=file_type, help=f"Options file.  [default: the nearest {CONFIG_NAME}]"),
            click.Option(["--no-config"], is_flag=True, help=f"Ignore {CONFIG_NAME}."),
        ]

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.params.pop("no_config"):
            ctx.params["config"] = None
        elif path := ctx.params["config"] or find_config(list(self._get_path_arguments(ctx))):
            ctx.params["config"] = path.resolve()
            self._apply_config(ctx, path)
        return super().invoke(ctx)

    def _get_path_arguments(self, ctx: click.Context) -> Iterator[Path]:
        for parameter in self.params:
            if isinstance(parameter, click.Argument) and (value := ctx.params[str(parameter.name)]):
                yield from map(Path, value if isinstance(value, tuple) else [value])

    def _apply_config(self, ctx: click.Context, path: Path) -> None:
        options = _get_options(self)
        for key, value in _read_settings(path, self).items():
            option = options[key]
            name = str(option.name)
            try:
                value = option.type_cast_value(ctx, _convert_value(option, value, path.parent))
                value = option.callback(ctx, option, value) if option.callback else value
            except click.BadParameter as error:
                raise WikianchorError(f"{path}: invalid value for {key}: {error.message}") from error
            if option.multiple:
                ctx.params[name] = (*value, *ctx.params[name])
            elif ctx.get_parameter_source(name) == ParameterSource.DEFAULT:
                ctx.params[name] = value


def find_config(paths: Sequence[Path]) -> Path | None:
    """Search upward from the common directory of `paths`, then from the working directory."""
    resolved = [path.resolve() for path in paths if path != STANDARD_STREAM]
    starts = [Path(os.path.commonpath(resolved)), Path.cwd()] if resolved else [Path.cwd()]
    candidates = (directory / CONFIG_NAME for start in starts for directory in (start, *start.parents))
    return next(filter(Path.is_file, candidates), None)


def _read_settings(path: Path, command: click.Command) -> dict[str, Any]:
    """Return the top-level keys that `command` has, overridden by the table with its name."""
    from extractor.cli.link import link

    try:
        document = tomllib.loads(read_text(path))
    except WikianchorError as error:
        raise WikianchorError(f"{path} is not UTF-8 text, which TOML requires.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise WikianchorError(f"{path} is not valid TOML: {error}") from error
    tables = {name: document.pop(name) for name in COMMAND_TABLES if isinstance(document.get(name), dict)}
    options, settings = _get_options(command), {}
    for table, known_keys in ((document, options | _get_options(link)), (tables.get(str(command.name), {}), options)):
        for written_key, value in table.items():
            key = written_key.lower().replace("_", "-")
            key = KEY_ALIASES.get(key, key)
            if key in COMMAND_LINE_ONLY:
                raise WikianchorError(f"{path}: {written_key} cannot be set here. Pass --{key} on the command line.")
            if key not in known_keys:
                hint = "".join(f" Did you mean {match}?" for match in get_close_matches(key, known_keys, 1))
                raise WikianchorError(f"{path}: unknown option {written_key}.{hint}")
            if key in options:
                settings[key] = value
    return settings


def _get_options(command: click.Command) -> dict[str, click.Option]:
    options = (parameter for parameter in command.params if isinstance(parameter, click.Option))
    return {max(option.opts, key=len).removeprefix("--"): option for option in options}


def _convert_value(option: click.Option, value: object, directory: Path) -> str | list[str]:
    """Return a TOML value as command-line text, with a path relative to the file's `directory`."""
    texts = []
    for item in value if option.multiple and isinstance(value, list) else [value]:
        if not isinstance(item, str | int | float):
            raise click.BadParameter(f"expected a string, number or boolean, got {item!r}.")
        text = str(item)
        if isinstance(option.type, click.Path):
            path = directory / Path(text).expanduser()
            # --model also takes the name of a published site.
            text = str(path) if option.type.exists or path.exists() or os.sep in text else text
        texts.append(text)
    return texts if option.multiple else texts[0]
