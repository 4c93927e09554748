"""What linking returns."""

from dataclasses import dataclass
from typing import Any

import msgspec


class Target(msgspec.Struct, frozen=True, gc=False):  # far cheaper to create than a frozen dataclass
    """A page that a phrase may lead to. `page_id` is None if the dump lacks the page."""

    title: str
    page_id: int | None
    url: str
    probability: float  # given that the phrase is linked

    def to_dict(self) -> dict[str, Any]:
        return {"title": self.title, "page_id": self.page_id, "url": self.url, "probability": self.probability}


@dataclass(slots=True)
class Anchor:
    """A phrase to link. Offsets are half-open code points into the text as given."""

    start: int
    end: int
    text: str
    score: float
    title: str
    page_id: int | None
    url: str
    alternatives: tuple[Target, ...] = ()
    guessed: bool = False  # nothing shows that the target exists
    is_external: bool = False  # `url` comes from the glossary, and `title` names no page

    def to_dict(self) -> dict[str, Any]:
        record = {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "score": self.score,
            "title": self.title,
            "page_id": self.page_id,
            "url": self.url,
            "alternatives": [target.to_dict() for target in self.alternatives],
        }
        if self.guessed:
            record["guessed"] = True
        if self.is_external:
            record["is_external"] = True
        return record
