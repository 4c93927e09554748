"""Reads the rows of a plain list, or of the CSV or TSV file that a spreadsheet saves."""

import csv
import io
import json
import re
from pathlib import Path
from typing import NamedTuple

from extractor.errors import WikianchorError
from extractor.file_io.reading import BYTE_ORDER_MARK

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
DELIMITER_DIRECTIVE = re.compile(r'"?sep=(.)"?$', re.MULTILINE | re.IGNORECASE)  # Excel's first line
COMMENT_LINE = re.compile(r"^[^\S\n]*# .*", re.MULTILINE)
# The apostrophe that stops a spreadsheet from evaluating a cell as a formula.
FORMULA_GUARD = re.compile(r"\A'(?=\s*[=+\-@＝＋－＠'#])")
# Outside a .csv file, "Washington, D.C." and "1,000" are single values.
PUNCTUATION_IN_VALUE = re.compile(r"[,;] |(?<=\d),(?=\d{3}\b)")


class Row(NamedTuple):
    line_number: int
    cells: list[str]


def read_rows(path: Path, encoding: str | None = None, *, min_column_count: int = 1) -> list[Row]:
    """Return the rows that are not blank or `# ` comments, with stripped cells and no trailing empty cell."""
    text = COMMENT_LINE.sub("", _read_spreadsheet_text(path, encoding))
    if directive := DELIMITER_DIRECTIVE.match(text):
        delimiter, text = directive[1], text[directive.end() :]
    else:
        delimiter = _select_delimiter(text, is_csv=path.suffix.lower() == ".csv" or min_column_count > 1)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        if delimiter != "\t":
            raise WikianchorError(f"{path}, line {reader.line_num}: invalid CSV ({error}).") from error
        # Quotes are literal in a list that was typed in an editor: "Weird Al" Yankovic
        rows = list(enumerate((line.split("\t") for line in text.split("\n")), 1))
    return [Row(line_number, cleaned) for line_number, cells in rows if (cleaned := _clean_cells(cells))]


def _read_spreadsheet_text(path: Path, encoding: str | None) -> str:
    data = path.read_bytes()
    if data.startswith(WORKBOOK_SIGNATURES):
        raise WikianchorError(f"{path} is a workbook. Save the sheet as CSV or tab-separated text.")
    encoding = encoding or json.detect_encoding(data)  # UTF-8, unless the data is UTF-16 or UTF-32
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise WikianchorError(
            f"{path} is not {encoding} text. Pass its encoding with --list-encoding (cp932 for Shift_JIS)."
        ) from error
    return re.sub(r"\r\n?", "\n", text.replace(BYTE_ORDER_MARK, "").replace("\0", "").removesuffix("\x1a"))


def _select_delimiter(text: str, *, is_csv: bool) -> str:
    """Return the delimiter that the most lines contain. A tab also serves a single column."""
    lines = [re.sub(r'"[^"]*"', "", line) for line in text.split("\n") if line.strip()]
    if not is_csv:
        lines = [PUNCTUATION_IN_VALUE.sub("", line) for line in lines]
    line_counts = {delimiter: sum(delimiter in line for line in lines) for delimiter in "\t;,"}
    delimiter = max(line_counts, key=line_counts.__getitem__)
    if line_counts["\t"] and not is_csv:
        return "\t"
    return delimiter if line_counts[delimiter] * 2 > len(lines) or (is_csv and delimiter != ";") else "\t"


def _clean_cells(cells: list[str]) -> list[str]:
    cells = [FORMULA_GUARD.sub("", cell.strip()).strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
