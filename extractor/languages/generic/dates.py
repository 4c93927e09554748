"""Dates and numbers, with the month names of ICU's locale data."""

import re
from datetime import UTC, datetime
from functools import cache

from icu4py.messageformat import MessageFormat

# Suffixes of ordinals, decades and CJK date fields: 5th, 1990s, 1990-х, 10月, 19號.
_NUMBER = r"\d[\d,.]*+(?:(?:st|nd|rd|th|s|er|e|-[^\W\d]{1,2})\b|[年月日號号世紀纪代년월일]++)?"
_PREPOSITION = r"[^\W\d]{1,3}\b"  # 5 de mayo, 5 a vis Me


@cache
def get_date_pattern(locale: str) -> re.Pattern[str]:
    """Return a pattern that matches a whole date or number."""
    # The stand-alone and the inflected name of each month.
    formats = [MessageFormat(f"{{date,date,{skeleton}}}", locale) for skeleton in ("LLLL", "MMMM")]
    dates = [datetime(2001, month, 15, tzinfo=UTC) for month in range(1, 13)]
    names = {re.escape(message.format({"date": date})) for message in formats for date in dates}
    month = rf"(?:{'|'.join(sorted(names))})\b"
    part = rf"(?:{_NUMBER}|(?:{_PREPOSITION} ){{0,2}}{month}(?: {_PREPOSITION})?)"
    return re.compile(rf"(?=.*\d)(?:{part}[ ,./–-]*+){{1,4}}", re.IGNORECASE)
