"""The link options. The command line and the HTTP service derive theirs from this definition."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral, Real
from typing import Annotated

from msgspec import Meta

from extractor.errors import WikianchorError

# A glossary value that is a URL rather than a title: absolute http(s), or relative to the site's root.
GLOSSARY_URL = re.compile(r"https?://|/(?![/\\])", re.IGNORECASE)


@dataclass(frozen=True)
class LinkOptions:
    threshold: (
        Annotated[float, Meta(ge=0, le=1, description="Lowest score to link. The default is the model's own.")] | None
    ) = None
    max_links: Annotated[int, Meta(ge=0, description="Most links in a document, existing ones included.")] | None = None
    max_per_1000: Annotated[float, Meta(ge=0, description="Most links per 1,000 characters, rounded up.")] | None = None
    every_mention: Annotated[bool, Meta(description="Link each mention, not only the first.")] = False
    block: Annotated[frozenset[str], Meta(description="Phrases and titles never to link.")] = frozenset()
    allow: Annotated[frozenset[str], Meta(description="Phrases to link whatever their score.")] = frozenset()
    dates: Annotated[bool, Meta(description="Link dates, numbers and units too.")] = False
    guess_names: Annotated[
        bool, Meta(description="Also link names that the model lacks. Their pages may not exist.")
    ] = False
    glossary: Annotated[
        Mapping[str, str | None], Meta(description="The title or URL of each phrase, or never. It overrides the model.")
    ] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if self.threshold is not None and not (isinstance(self.threshold, Real) and 0 <= self.threshold <= 1):
            raise WikianchorError(f"threshold must be from 0 to 1, got {self.threshold!r}.")
        if self.max_links is not None and not (isinstance(self.max_links, Integral) and self.max_links >= 0):
            raise WikianchorError(f"max_links must be an integer >= 0, got {self.max_links!r}.")
        if self.max_per_1000 is not None and not (
            isinstance(self.max_per_1000, Real) and 0 <= self.max_per_1000 < math.inf
        ):
            raise WikianchorError(f"max_per_1000 must be a finite number >= 0, got {self.max_per_1000!r}.")
        for name in ("block", "allow"):
            object.__setattr__(self, name, frozenset(check_strings(name, getattr(self, name))))
        if not isinstance(self.glossary, Mapping):
            raise WikianchorError(
                f"glossary must be a mapping from phrase to title, URL or None, got {type(self.glossary).__name__}."
            )
        object.__setattr__(self, "glossary", dict(self.glossary))
        check_strings("glossary", [*self.glossary, *(value for value in self.glossary.values() if value is not None)])

    @cached_property
    def phrase_lists(self) -> tuple[frozenset[str], frozenset[str], frozenset[tuple[str, str | None]]]:
        """`block`, `allow` and `glossary` as a cache key whose hashes are computed once."""
        return self.block, self.allow, frozenset(self.glossary.items())


def check_strings(name: str, values: Iterable[str]) -> tuple[str, ...]:
    """Return `values` as a tuple, or raise unless it is a collection of strings."""
    if isinstance(values, str):
        raise WikianchorError(f"{name} must be a collection of strings, not one string.")
    if not isinstance(values, Iterable):
        raise WikianchorError(f"{name} must be a collection of strings, got {type(values).__name__}.")
    values = tuple(values)
    for value in values:
        if not isinstance(value, str):
            raise WikianchorError(f"{name} must hold only strings, got {type(value).__name__}.")
    return values


DEFAULT_OPTIONS = LinkOptions()
