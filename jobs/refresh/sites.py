"""Assigns each site a name under WIKIANCHOR_HOME, so that no site's model replaces another's.

A name belongs to the origin of its published build. An origin is `wikimedia:ID`, `mediawiki:ID@URL` or
`directory:PATH`. PATH is empty for a model imported from another machine.
"""

import re
import shlex
from itertools import count
from pathlib import Path

from extractor.errors import WikianchorError
from extractor.home import (
    ROOT_SITE_NAME,
    get_current_link,
    get_default_link,
    get_default_site_name,
    get_site_directory,
    list_site_names,
)
from extractor.site import Site
from extractor.site.urls import split_url
from jobs.refresh.builds import ROOT_SITE_ORIGIN, find_current_build
from jobs.refresh.publishing import replace_link

WIKIMEDIA_PREFIX, DIRECTORY_PREFIX = "wikimedia:", "directory:"


def get_origin(site: Site) -> str:
    if site.kind == "directory":
        return DIRECTORY_PREFIX
    if site.kind == "wikimedia":
        return WIKIMEDIA_PREFIX + site.id
    return f"mediawiki:{site.id}@{''.join(split_url(site.article_url))}"


def select_site_name(origin: str, preferred_name: str, requested_name: str | None) -> str:
    """Return `requested_name`, else the name that `origin` has, else the first free form of `preferred_name`."""
    if requested_name:
        return requested_name
    owners = {name: _find_owner(name) for name in [ROOT_SITE_NAME, *list_site_names()]}
    stem = re.sub(r"[^\w.-]", "-", preferred_name).lstrip(".-")[:56] or "site"
    for name in sorted(owners, key=lambda name: name != stem):
        if owners[name] == origin != DIRECTORY_PREFIX:
            return name
    used_names = {name.casefold() for name, owner in owners.items() if owner}  # some file systems ignore case
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name.casefold() not in used_names)


def check_site_owner(site_name: str, origin: str) -> None:
    """Raise if `site_name` belongs to another origin. A directory may take the name of one that no longer exists."""
    owner = _find_owner(site_name)
    if owner is None or owner == origin:
        return
    if owner.startswith(DIRECTORY_PREFIX) and origin.startswith(DIRECTORY_PREFIX):
        path = owner.removeprefix(DIRECTORY_PREFIX)
        if not (path and Path(path).exists()):
            return
    raise WikianchorError(f"The site name {site_name} belongs to {owner}, not to {origin}. Pass another --name.")


def set_default_site(site_name: str) -> None:
    link = get_default_link()
    if link.exists() and not link.is_symlink():
        raise WikianchorError(f"{link} must be a symbolic link. Move it, and run this again.")
    if site_name == ROOT_SITE_NAME:
        link.unlink(missing_ok=True)
    else:
        replace_link(link, get_site_directory(site_name))


def set_initial_default_site(site_name: str) -> None:
    """Make `site_name` the default if no default site has a published model."""
    if not get_current_link().is_symlink():
        set_default_site(site_name)


def format_usage_hint(site_name: str) -> str:
    """Return the instructions for linking with the published model of `site_name`."""
    default_name, quoted_name = get_default_site_name(), shlex.quote(site_name)
    if site_name == default_name:
        return f"`wikianchor link FILE` uses it, as does `wikianchor link --model {quoted_name} FILE`."
    return (
        f"Link with it: `wikianchor link --model {quoted_name} FILE`. Without --model, `link` uses {default_name}; "
        f"`wikianchor-jobs use {quoted_name}` changes that."
    )


def _find_owner(site_name: str) -> str | None:
    if site_name == ROOT_SITE_NAME:
        return ROOT_SITE_ORIGIN
    current = find_current_build(site_name)
    return current.origin if current else None
