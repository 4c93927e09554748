"""Text input, and the single implementation of file output."""

from extractor.file_io.conflicts import check_inside, check_outputs
from extractor.file_io.reading import (
    BYTE_ORDER_MARK,
    STANDARD_STREAM,
    get_display_name,
    open_text,
    parse_json_lines,
    read_json_lines,
    read_text,
)
from extractor.file_io.signals import exit_on_termination
from extractor.file_io.writing import is_read_only, open_atomic, open_atomic_binary, replace_atomic, replace_directory

__all__ = [
    "BYTE_ORDER_MARK",
    "STANDARD_STREAM",
    "check_inside",
    "check_outputs",
    "exit_on_termination",
    "get_display_name",
    "is_read_only",
    "open_atomic",
    "open_atomic_binary",
    "open_text",
    "parse_json_lines",
    "read_json_lines",
    "read_text",
    "replace_atomic",
    "replace_directory",
]
