"""The interface that every language implements."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from extractor.arrays import BoolArray, CodePoints, Int32Array, decode_code_points
from extractor.languages.token_classes import TokenAttributes
from extractor.text.normalization import NormalizedText, collapse_white_space, fold_case, normalize_text
from extractor.text.tokens import Segmentation, Tokens, concatenate_segmentations

Name = tuple[int, int, str | None]  # start, end, and the target's title if known


class Antecedent(NamedTuple):
    """An earlier mention of the same entity."""

    name_index: int | None  # None for a full name that is in the text but not among the names
    is_short_form: bool  # the later name is a repetition or a short form, so the earlier name's target applies


class Language(ABC):
    """Compiled kernels see only the arrays that these methods return."""

    def __init__(self, code: str, rules_version: int) -> None:
        self.code = code
        self.rules_version = rules_version

    @property
    @abstractmethod
    def version(self) -> dict[str, str]:
        """What determines token boundaries. Tables and models record it."""

    @abstractmethod
    def segment_text(self, text: str, *, with_pos: bool = False) -> Segmentation:
        """Normalize and segment one document."""

    @abstractmethod
    def classify_tokens(self, tokens: Tokens, is_honorific: BoolArray) -> TokenAttributes:
        """Return the attributes of `tokens`, which need parts of speech. `is_honorific` has one item for each."""

    @abstractmethod
    def guess_names(self, tokens: Tokens, attributes: TokenAttributes) -> Int32Array:
        """Return (start token, end token) rows, ordered by start, of the spans that look like names."""

    @abstractmethod
    def is_date(self, phrase: str, text: str, start: int, end: int) -> bool:
        """Return whether `text[start:end]`, normalized to `phrase`, is a date, a number, or the unit of one."""

    @property
    def honorific_pattern(self) -> str | None:
        """A regular expression for the tokens that end a person's name, if the language has any."""
        return None

    def is_name_part(self, text: str, start: int, end: int, title: str) -> bool:
        """Return whether `text[start:end]` is only a part of a person's name, and `title` is not that person."""
        return False

    def find_antecedents(self, text: str, names: Sequence[Name]) -> list[Antecedent | None]:
        """For each of `names`, in text order, return the earlier name of the same entity, or None."""
        first_indices: dict[str | None, int] = {}
        indices = [first_indices.setdefault(title or text[a:b], index) for index, (a, b, title) in enumerate(names)]
        return [None if first == index else Antecedent(first, False) for index, first in enumerate(indices)]

    def normalize_text(self, text: str) -> NormalizedText:
        """White space is collapsed, so that blank lines and indentation do not change the links."""
        normalized = normalize_text(text)
        return collapse_white_space(*normalized) if self.rules_version > 1 else normalized

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        """Return the tokens, with parts of speech, of at least one document."""
        return self.concatenate_documents([self.segment_text(text, with_pos=True) for text in texts])

    def concatenate_documents(self, documents: Sequence[Segmentation]) -> Tokens:
        is_current = self.rules_version > 1
        return concatenate_segmentations(documents, folds_case=is_current, keeps_spaces=not is_current)

    def to_match_keys(self, code_points: CodePoints) -> CodePoints:
        """Convert normalized text to the form in which phrases are matched. The length is unchanged."""
        return fold_case(code_points) if self.rules_version > 1 else code_points

    def get_match_key(self, phrase: str) -> str:
        """Return the form under which tables and models store `phrase`."""
        return decode_code_points(self.to_match_keys(self.normalize_text(phrase).code_points)).strip()

    def get_span_keys(self, document: Segmentation, starts: Int32Array, ends: Int32Array) -> list[str]:
        """Return the match key of each span, given as offsets into the source of `document`."""
        keys = decode_code_points(self.to_match_keys(document.code_points))
        spans = (document.source_offsets.searchsorted(offsets).tolist() for offsets in (starts, ends))
        return [keys[start:end].strip(" \n") for start, end in zip(*spans, strict=True)]
