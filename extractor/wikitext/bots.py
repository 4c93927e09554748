"""The {{bots}} and {{nobots}} templates, with which editors keep automatic edits off a page."""

import re

from extractor.arrays import Int32Array

BOT_NAME = "wikianchor"

_BOTS_TEMPLATE = re.compile(r"\{\{\s*+(?:[^{}|:]{1,40}:\s*+)?(no)?bots\s*+(?=[|<}])", re.IGNORECASE)
_BOT_LIST = re.compile(r"\|\s*+(allow|deny)\s*+=([^|{}<]*)", re.IGNORECASE)
_MAX_CALL_LENGTH = 2000


def is_bot_denied(wikitext: str, construct_ends: Int32Array) -> bool:
    """Return whether the page excludes this program. A template in a comment or in <nowiki> has no effect."""
    for template in _BOTS_TEMPLATE.finditer(wikitext):
        end = min(construct_ends.item(template.start()), template.start() + _MAX_CALL_LENGTH)
        if end and template[1]:
            return True
        for parameter, names in _BOT_LIST.findall(wikitext, template.end(), end):
            is_listed = not {"all", BOT_NAME}.isdisjoint(map(str.strip, names.lower().split(",")))
            if is_listed == (parameter.lower() == "deny"):
                return True
    return False
