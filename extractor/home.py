"""Paths of the published builds under WIKIANCHOR_HOME. Each site has its own, so none replaces another."""

import os
import re
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path

from extractor.errors import WikianchorError

# Its builds are directly in the home directory. Those of other sites are in `sites/NAME`.
ROOT_SITE_NAME = "jawiki"
SITE_NAME_PATTERN = re.compile(r"\w[\w.-]{0,63}")


def get_home_directory() -> Path:
    return Path(os.environ.get("WIKIANCHOR_HOME") or user_data_path("wikianchor")).expanduser().absolute()


def get_default_link() -> Path:
    """Return the symbolic link to the directory of the default site. Without it, the default is `ROOT_SITE_NAME`."""
    return get_home_directory() / "default"


def get_default_site_name() -> str:
    link = get_default_link()
    return link.readlink().name if link.is_symlink() else ROOT_SITE_NAME


def get_site_directory(site_name: str) -> Path:
    if not SITE_NAME_PATTERN.fullmatch(site_name):
        raise WikianchorError(f"A site name must be 1 to 64 letters, digits, '_', '.' or '-', got {site_name!r}.")
    return get_home_directory() if site_name == ROOT_SITE_NAME else get_home_directory() / "sites" / site_name


def list_site_names() -> list[str]:
    """Return the name of each site that has a build, published or not."""
    names = [path.parent.name for path in sorted(get_home_directory().glob("sites/*/builds"))]
    names = [name for name in names if SITE_NAME_PATTERN.fullmatch(name) and name != ROOT_SITE_NAME]
    return [ROOT_SITE_NAME, *names] if (get_home_directory() / "builds").is_dir() else names


def get_current_link(site_name: str | None = None) -> Path:
    """Return the symbolic link to the published build of `site_name`, or of the default site."""
    return get_site_directory(site_name or get_default_site_name()) / "current"


def get_published_path(part: Literal["model", "stats"], site_name: str | None = None) -> Path:
    """Return a part of the published build, resolved so that a later publication cannot mix two builds."""
    link = get_current_link(site_name)
    path = link.resolve() / part
    if not path.is_dir():
        raise WikianchorError(
            f"No {part} is published under {link.parent}. Pass --{part}, or publish a build with "
            "`wikianchor-jobs refresh --first-part --contact you@example.org` (see its --help for other sites)."
        )
    return path


def resolve_model_path(model: str | os.PathLike[str] | None) -> Path:
    """Return the directory of `model`: a model directory, else a published site's name. None is the default site."""
    if model is None:
        return get_published_path("model")
    path, name = Path(model).expanduser(), os.fspath(model)
    if not (path / "model.json").exists() and name in list_site_names():
        return get_published_path("model", name)
    return path.resolve()
