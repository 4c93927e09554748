"""The `Language` for Japanese."""

from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import version

from extractor.arrays import BoolArray, Int32Array
from extractor.languages.ja import classification, dates, name_guessing, name_parts, tokenizer
from extractor.languages.ja.names import AntecedentKind, find_antecedents
from extractor.languages.ja.people import HONORIFIC
from extractor.languages.language import Antecedent, Language, Name
from extractor.languages.token_classes import TokenAttributes
from extractor.text.tokens import Segmentation, Tokens


class Japanese(Language):
    @cached_property
    def version(self) -> dict[str, str]:
        return {"rules": str(self.rules_version), **{name: version(name) for name in ("sudachipy", "sudachidict-core")}}

    @property
    def honorific_pattern(self) -> str:
        return f"^(?:{HONORIFIC.pattern}|容疑)$"  # Sudachi splits 容疑者 in two

    def segment_text(self, text: str, *, with_pos: bool = False) -> Segmentation:
        return tokenizer.segment_normalized_text(self.normalize_text(text), with_pos=with_pos)

    def classify_tokens(self, tokens: Tokens, is_honorific: BoolArray) -> TokenAttributes:
        return classification.classify_tokens(
            tokens, classification.get_class_table(), is_honorific, self.rules_version
        )

    def guess_names(self, tokens: Tokens, attributes: TokenAttributes) -> Int32Array:
        return name_guessing.guess_names(tokens, attributes)

    def is_date(self, phrase: str, text: str, start: int, end: int) -> bool:
        return dates.is_date(phrase, text, start, end)

    def is_name_part(self, text: str, start: int, end: int, title: str) -> bool:
        if name_parts.is_name_part(text, start, end):
            return True
        return self.rules_version > 1 and name_parts.is_misread_surname(text, start, end, title)

    def find_antecedents(self, text: str, names: Sequence[Name]) -> list[Antecedent | None]:
        return [
            Antecedent(found.index, found.kind is not AntecedentKind.SAME_TARGET) if found else None
            for found in find_antecedents(text, names)
        ]
