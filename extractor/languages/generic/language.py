"""The `Language` for every language but Japanese."""

from extractor.arrays import BoolArray, Int32Array
from extractor.languages.generic import classification, dates, tokenizer
from extractor.languages.language import Language
from extractor.languages.token_classes import TokenAttributes
from extractor.text.tokens import Segmentation, Tokens


class GenericLanguage(Language):
    @property
    def version(self) -> dict[str, str]:
        # ICU's own version is left out: its rules rarely change, and a model must stay usable after an upgrade.
        return {"rules": str(self.rules_version), "segmenter": "icu"}

    @property
    def _locale(self) -> str:
        return self.code.partition("-")[0] or "und"

    def segment_text(self, text: str, *, with_pos: bool = False) -> Segmentation:
        return tokenizer.segment_text(self.normalize_text(text), self._locale)

    def classify_tokens(self, tokens: Tokens, is_honorific: BoolArray) -> TokenAttributes:
        return classification.classify_tokens(tokens)

    def guess_names(self, tokens: Tokens, attributes: TokenAttributes) -> Int32Array:
        return classification.guess_names(attributes)

    def is_date(self, phrase: str, text: str, start: int, end: int) -> bool:
        return dates.get_date_pattern(self._locale).fullmatch(phrase) is not None
