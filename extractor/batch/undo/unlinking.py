"""Plans the removal of recorded links from a set of files."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from extractor.batch.discovery import InputFile
from extractor.batch.undo.matching import match_record
from extractor.batch.undo.records import LinkSpan, MarkupScanner, Occurrence, add_contexts, compute_digest
from extractor.batch.undo.similarity import MIN_COMMON_BYTES, get_line_key
from extractor.batch.undo.store import RecordStore, StoredRecord
from extractor.errors import WikianchorError
from extractor.file_io.documents import DecodedFile, read_decoded_file
from extractor.file_io.splicing import Edit, edit_bytes


@dataclass(slots=True)
class Removal:
    """The links to remove from one file. It holds no text, so a plan for any number of files is small."""

    file: InputFile
    encoding: str | None
    stored: StoredRecord | None
    digest: str = ""
    spans: list[LinkSpan] = field(default_factory=list)
    authored: list[LinkSpan] = field(default_factory=list)
    adopted: dict[Path, StoredRecord] = field(default_factory=dict)  # records of its former names

    def read_file(self) -> DecodedFile:
        return read_decoded_file(self.file.path, self.encoding, is_html=self.file.format == "html")

    def remove_links(self, decoded: DecodedFile) -> bytes:
        edits: list[Edit] = []
        for span in sorted(self.spans):
            edits += Edit(span.start, span.start + len(span.before), ""), Edit(span.end - len(span.after), span.end, "")
        return edit_bytes(decoded, edits)


type MissingLink = tuple[Occurrence, StoredRecord]


def plan_removals(files: Sequence[InputFile], encoding: str | None) -> tuple[list[Removal], list[MissingLink]]:
    """Return a removal for each file, and the recorded links that were edited or deleted."""
    store, removals = RecordStore(), []
    missing: list[MissingLink] = []
    for file in files:
        stored = store.load(file.path)
        removal = Removal(file, encoding or (stored.record.encoding if stored else None), stored)
        if stored:
            text = removal.read_file().text
            removal.digest = compute_digest(text)
            removal.spans, removal.authored, occurrences = match_record(stored.record, text)
            missing += [(occurrence, stored) for occurrence in occurrences]
        removals.append(removal)
    orphans = list(store.load_orphans(loaded_paths={removal.stored.path for removal in removals if removal.stored}))
    if not (missing or orphans):
        return removals, []
    finder = MovedLinkFinder(missing, orphans)
    for removal in removals:
        with suppress(WikianchorError):  # `link` never wrote to a file that does not decode
            finder.extend_removal(removal)
    return removals, finder.get_missing_links()


class MovedLinkFinder:
    """Finds the links of renamed files, and of lines that were moved to another file."""

    def __init__(self, missing: list[MissingLink], orphans: list[StoredRecord]) -> None:
        links = missing + [(item, stored) for stored in orphans for item in stored.record.occurrences if item.is_added]
        self.orphan_paths = {stored.path for stored in orphans}
        self.scanner = MarkupScanner(occurrence.span for occurrence, _ in links)
        self.encoding = links[0][1].record.encoding if links else None
        self.links_by_key: defaultdict[tuple[str, str, str], list[MissingLink]] = defaultdict(list)
        for link in links:
            self.links_by_key[get_line_key(link[0])].append(link)

    def extend_removal(self, removal: Removal) -> None:
        if not removal.stored:
            removal.encoding = removal.encoding or self.encoding
        text = removal.read_file().text
        removal.digest = compute_digest(text)
        known = {span.start: span for span in (*removal.spans, *removal.authored)}
        spans = {span.start: span for span in self.scanner.find_spans(text, 0, len(text))} | known
        for occurrence in add_contexts(text, sorted(spans.values())):
            links = self.links_by_key.get(get_line_key(occurrence))
            if links and occurrence.span.start not in known and _is_moved(links[-1], removal):
                _, stored = links.pop()
                removal.spans.append(occurrence.span)
                if stored.path in self.orphan_paths:
                    removal.adopted[stored.path] = stored
        for stored in removal.adopted.values():  # a renamed file may also have been edited
            result = match_record(stored.record, text)
            excluded = {*removal.authored, *result.authored}
            removal.spans = list({*removal.spans, *result.added} - excluded)

    def get_missing_links(self) -> list[MissingLink]:
        return [link for links in self.links_by_key.values() for link in links if link[1].path not in self.orphan_paths]


def _is_moved(link: MissingLink, removal: Removal) -> bool:
    """The line must be distinctive, and the file must have changed since the link was added elsewhere."""
    occurrence, origin = link
    _, left, right = get_line_key(occurrence)
    if len((left + right).encode()) < MIN_COMMON_BYTES and origin.record.digest != removal.digest:
        return False
    if removal.stored and removal.stored.record.digest == removal.digest:
        return removal.stored.path.stat().st_mtime_ns > origin.path.stat().st_mtime_ns
    return removal.file.path.stat().st_ctime_ns > origin.path.stat().st_mtime_ns
