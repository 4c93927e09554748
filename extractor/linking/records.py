"""What `explain`, `lookup` and `info` return. Each `to_dict` names its JSON keys explicitly."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from extractor.anchor import Target


class Reason(StrEnum):
    """Why a candidate was or was not linked."""

    LINKED = "linked"
    ALLOWED = "allowed"  # linked, because the allow list has it
    GLOSSARY = "glossary"  # linked, because the glossary has it
    BELOW_THRESHOLD = "below_threshold"
    OVERLAP = "overlap"  # a better span covers part of it
    REPEATED = "repeated"  # the same entity was named earlier
    ALREADY_LINKED = "already_linked"  # the document has a link to that target
    SELF_LINK = "self_link"  # it names the page itself
    EXCLUDED = "excluded"  # it occurs only where no link may go
    BLOCKED = "blocked"
    DATE = "date"  # a date, number or unit
    NAME_PART = "name_part"  # a part of a person's name
    NO_TARGET = "no_target"  # it leads only to disambiguation pages or missing pages
    OVER_LIMIT = "over_limit"


LINKED_REASONS = frozenset({Reason.LINKED, Reason.ALLOWED, Reason.GLOSSARY})


@dataclass(frozen=True, slots=True)
class Factor:
    """A feature that moved a score."""

    feature: str
    description: str
    contribution: float  # in log-odds; positive if it raised the score

    def to_dict(self) -> dict[str, Any]:
        return {"feature": self.feature, "description": self.description, "contribution": self.contribution}


@dataclass(slots=True)
class Candidate:
    """A phrase that was considered for a link."""

    start: int
    end: int
    text: str
    score: float
    linked: bool
    reason: Reason
    features: dict[str, float]
    companion: str | None  # the co-occurring phrase that gives its conditional keyphraseness
    targets: tuple[Target, ...]
    factors: tuple[Factor, ...] = ()
    guessed: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "score": self.score,
            "linked": self.linked,
            "reason": self.reason.value,
            "features": self.features,
            "companion": self.companion,
            "targets": [target.to_dict() for target in self.targets],
            "factors": [factor.to_dict() for factor in self.factors],
            **({"guessed": True} if self.guessed else {}),
        }


@dataclass(frozen=True, slots=True)
class CooccurringPhrase:
    """A phrase whose presence raises the probability that another phrase is linked."""

    phrase: str
    keyphraseness: float  # of the other phrase, in the articles that have both (equation 4)
    llr_ratio: float  # equation 6

    def to_dict(self) -> dict[str, Any]:
        return {"phrase": self.phrase, "keyphraseness": self.keyphraseness, "llr_ratio": self.llr_ratio}


@dataclass(frozen=True, slots=True)
class PhraseInfo:
    phrase: str
    anchor_count: int
    anchor_docs: int
    text_docs: int
    keyphraseness: float
    targets: tuple[Target, ...]
    companions: tuple[CooccurringPhrase, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "phrase": self.phrase,
            "anchor_count": self.anchor_count,
            "anchor_docs": self.anchor_docs,
            "text_docs": self.text_docs,
            "keyphraseness": self.keyphraseness,
            "targets": [target.to_dict() for target in self.targets],
            "companions": [phrase.to_dict() for phrase in self.companions],
        }


@dataclass(frozen=True, slots=True)
class ModelInfo:
    version: str
    dump_date: str | None
    threshold: float
    preset: str
    articles: int
    licence: str
    site: str  # the site's id
    language: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "dump_date": self.dump_date,
            "threshold": self.threshold,
            "preset": self.preset,
            "articles": self.articles,
            "licence": self.licence,
            "site": self.site,
            "language": self.language,
        }
