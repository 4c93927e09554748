"""Lists of the titles that exist on a wiki: a multistream index, Wikimedia's `all-titles`, or one title a line."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from extractor.dump.files import open_decompressed, translate_decompression_errors
from extractor.dump.pages import DUMP_START, InvalidDumpError
from extractor.site import Site

INDEX_LINE = re.compile(r"\d+:\d+:(.+)")
ALL_TITLES_LINE = re.compile(r"0\t(.+)|-?\d+\t.+")
ALL_TITLES_HEADER, MAIN_NAMESPACE_HEADER = "page_namespace\tpage_title", "page_title"
PLAIN_LINE = re.compile(r"([^\t]+)")
# A title such as 23:59:60 looks like a line of an index, so the format is detected from several lines.
SAMPLE_LINE_COUNT = 100
MAX_LINE_LENGTH = 4096


def read_title_list(path: Path, site: Site, file_name: str) -> Iterator[str]:
    """Yield the normalized titles of the main namespace. Raise if there is none."""
    lines = _read_lines(path, file_name)
    sample = list(islice(lines, SAMPLE_LINE_COUNT))
    first_line = sample[0][1] if sample else ""
    if DUMP_START.decode() in first_line:
        raise InvalidDumpError(f"{file_name} is a dump. --titles takes its index, or a list with one title a line.")
    if first_line == ALL_TITLES_HEADER:
        pattern, expected = ALL_TITLES_LINE, "a namespace number, a tab and a title"
    elif 2 * sum(bool(INDEX_LINE.fullmatch(line)) for _, line in sample) > len(sample):
        pattern, expected = INDEX_LINE, "offset:page_id:title"
    else:
        pattern, expected = PLAIN_LINE, "one title, without a tab"
    has_titles = False
    for line_number, line in chain(sample[first_line in (ALL_TITLES_HEADER, MAIN_NAMESPACE_HEADER) :], lines):
        if not (match := pattern.fullmatch(line)):
            raise InvalidDumpError(f"{file_name}, line {line_number}: expected {expected}, got {line[:60]!r}.")
        if title := match[1] and (site.parse_url(match[1]) or site.normalize_title(match[1])):
            has_titles = True
            yield title
    if not has_titles:
        raise InvalidDumpError(f"{file_name} contains no article title of {site.id}.")


def _read_lines(path: Path, file_name: str) -> Iterator[tuple[int, str]]:
    """Yield the number and the stripped content of each line that is not blank."""
    with open_decompressed(path) as stream, translate_decompression_errors(file_name):
        text = io.TextIOWrapper(stream, "utf-8-sig")  # type: ignore[type-var]
        try:
            for line_number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH), ""), 1):
                if len(line) == MAX_LINE_LENGTH:
                    raise InvalidDumpError(f"{file_name}, line {line_number}: too long. Put one title on each line.")
                if stripped := line.strip().removeprefix("\ufeff"):
                    yield line_number, stripped
        except UnicodeDecodeError as error:
            raise InvalidDumpError(
                f"{file_name} is not UTF-8 text. Save it as UTF-8; a compressed file must end in .gz or .bz2."
            ) from error
