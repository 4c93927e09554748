"""Finds what is not prose in any format: templates, maths, addresses and the author's opt-outs."""

from extractor.formats.masks.source import mask_source
from extractor.formats.masks.state import PLACEHOLDER, MaskedSource
from extractor.formats.masks.text import find_text_masks

__all__ = ["PLACEHOLDER", "MaskedSource", "find_text_masks", "mask_source"]
