"""Reads block lists, allow lists and glossaries."""

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from extractor.errors import WikianchorError
from extractor.file_io.spreadsheets import Row, read_rows

PHRASE_HEADERS = frozenset(
    {"phrase", "term", "word", "keyword", "text", "label", "anchor", "mention", "name", "entry"}
    | {"語句", "単語", "用語", "語", "フレーズ", "キーワード", "ワード", "表記", "見出し語", "名前", "名称"}
)
TARGET_HEADERS = frozenset(
    {"target", "title", "url", "link", "page", "article", "destination", "title or url"}
    | {"リンク先", "リンク", "タイトル", "記事", "記事名", "ページ", "ページ名"}
)
OTHER_HEADERS = frozenset(
    {"note", "comment", "reason", "memo", "description", "id", "no", "no.", "#"}
    | {"備考", "理由", "メモ", "説明", "コメント", "番号"}
)
HEADERS = PHRASE_HEADERS | TARGET_HEADERS | OTHER_HEADERS
MAX_TITLE_ROW_COUNT = 10
NEVER = "never"


def read_phrase_lists(paths: Iterable[Path], encoding: str | None = None) -> frozenset[str]:
    return frozenset(phrase for path in paths for phrase in _read_phrases(path, encoding) if phrase)


def read_glossaries(paths: Iterable[Path], encoding: str | None = None) -> dict[str, str | None]:
    """Map each phrase to a title or URL, or to None for "never". A later file overrides an earlier one."""
    return {phrase: target for path in paths for phrase, target in _read_glossary(path, encoding).items()}


def _read_phrases(path: Path, encoding: str | None) -> list[str]:
    rows = read_rows(path, encoding)
    is_table = path.suffix.lower() in (".csv", ".tsv") or any(len(row.cells) > 1 for row in rows)
    header_index = _find_header_index(rows, min_name_count=1) if is_table else None
    if header_index is None:
        # A single row is a list that was saved horizontally.
        return rows[0].cells if len(rows) == 1 else [cells[0] for _, cells in _drop_leading_columns(rows)]
    header, body = rows[header_index], rows[header_index + 1 :]
    columns = _find_columns(header, PHRASE_HEADERS) or _find_columns(header, TARGET_HEADERS)
    if not columns:
        return [cells[0] for _, cells in _drop_leading_columns(body)]
    phrases = [_get_cell(row, columns[0]) for row in body]
    if body and not any(phrases):
        raise WikianchorError(f"{path}: the column {header.cells[columns[0]]!r} is empty.")
    return phrases


def _read_glossary(path: Path, encoding: str | None) -> dict[str, str | None]:
    rows = read_rows(path, encoding, min_column_count=2)
    phrase_columns, target_columns = [], []
    if (header_index := _find_header_index(rows, min_name_count=2)) is not None:
        header, rows = rows[header_index], rows[header_index + 1 :]
        phrase_columns, target_columns = _find_columns(header, PHRASE_HEADERS), _find_columns(header, TARGET_HEADERS)
    if not (phrase_columns and target_columns):
        rows, phrase_columns, target_columns = _drop_leading_columns(rows), [0], [1]
    entries: dict[str, str | None] = {}
    for row in rows:
        phrase = _get_cell(row, phrase_columns[0])
        value = next(filter(None, (_get_cell(row, column) for column in target_columns)), "")
        location = f"{path}, line {row.line_number}"
        if not (phrase and value):
            raise WikianchorError(
                f'{location}: expected a phrase, a tab and a title, URL or "{NEVER}", got {row.cells!r}. '
                'Start a comment line with "# ".'
            )
        target = None if _normalize_cell(value) == NEVER else value
        if entries.setdefault(phrase, target) != target:
            raise WikianchorError(f"{location}: {phrase!r} already has the target {entries[phrase] or NEVER!r}.")
    return entries


def _find_header_index(rows: Sequence[Row], min_name_count: int) -> int | None:
    """A header has two known column names, or `min_name_count` if it is the first row of full width."""
    rows = rows[: MAX_TITLE_ROW_COUNT + 1]
    widths = [sum(map(bool, row.cells)) for row in rows]
    for index, row in enumerate(rows):
        name_count = len({row.cells[column] for column in _find_columns(row, HEADERS)})
        is_first_full_row = index == widths.index(max(widths))
        is_entry = _normalize_cell(row.cells[-1]) == NEVER or "://" in row.cells[-1]
        follows_entries = widths[:index].count(max(widths)) > 1
        if not (is_entry or follows_entries) and name_count >= (min_name_count if is_first_full_row else 2):
            return index
    return None


def _find_columns(header: Row, names: frozenset[str]) -> list[int]:
    return [index for index, cell in enumerate(header.cells) if _normalize_cell(cell).removesuffix("s") in names]


def _drop_leading_columns(rows: Sequence[Row]) -> list[Row]:
    """Remove empty leading cells and a column of consecutive row numbers."""
    rows = [Row(line_number, cells[cells.index(next(filter(None, cells))) :]) for line_number, cells in rows]
    numbers = [cells[0] for _, cells in rows if len(cells) > 1 and cells[0].isdecimal()]
    if len(numbers) * 2 > len(rows) and all(abs(int(number) - index) <= 1 for index, number in enumerate(numbers)):
        return [Row(line_number, cells[1:] or cells) for line_number, cells in rows]
    return rows


def _get_cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _normalize_cell(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold()
