"""Japanese scripts, as ranges for regular expression character classes."""

import re

KANJI = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af々〆"
KATAKANA = "ァ-ヺー"
HIRAGANA = "ぁ-ゖ"

_JAPANESE = re.compile(f"[{KANJI}{KATAKANA}{HIRAGANA}、-〕・！-ﾟ]")


def is_japanese(text: str) -> bool:
    """Return whether `text` contains any Japanese letter or punctuation."""
    return _JAPANESE.search(text) is not None
