"""Reads plain text, HTML, Markdown and wikitext, and writes links in any of these formats."""

from extractor.formats.document import LinkedDocument
from extractor.formats.linker import link_document, link_documents
from extractor.formats.readers import MAX_MARKUP_LENGTH, ParsedDocument, read_document, read_prose
from extractor.formats.syntax import (
    FORMAT_OF_SUFFIX,
    INPUT_FORMATS,
    MARKUP_FORMATS,
    OUTPUT_FORMATS,
    Insertion,
    get_format,
)

__all__ = [
    "FORMAT_OF_SUFFIX",
    "INPUT_FORMATS",
    "MARKUP_FORMATS",
    "MAX_MARKUP_LENGTH",
    "OUTPUT_FORMATS",
    "Insertion",
    "LinkedDocument",
    "ParsedDocument",
    "get_format",
    "link_document",
    "link_documents",
    "read_document",
    "read_prose",
]
