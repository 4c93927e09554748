"""Converts the tasks of a batch to the bytes to write."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import orjson
from xxhash import xxh3_128_digest

from extractor.batch.diff import format_diff
from extractor.batch.routes import Action
from extractor.batch.sources import Source
from extractor.batch.tasks import Result, Task
from extractor.batch.undo.matching import update_record
from extractor.errors import WikianchorError
from extractor.file_io.documents import DecodedFile
from extractor.file_io.splicing import Edit, edit_bytes, escape_unencodable
from extractor.formats import MARKUP_FORMATS, LinkedDocument
from extractor.linking.options import LinkOptions
from extractor.linking.queries import split_batches
from extractor.site_tree import ParsedPage, SiteLinker


@dataclass(frozen=True, slots=True)
class Linker:
    options: LinkOptions
    explain: bool = False
    excluded_sections: tuple[str, ...] = ()
    encoding: str | None = None  # the --encoding option, which `unlink` reads from the record

    def link_tasks(self, site_linker: SiteLinker, tasks: Iterable[Task]) -> Iterator[Result]:
        parsed = ((task, self._parse_source(site_linker, task.source) if task.source else None) for task in tasks)
        for batch in split_batches(parsed, lambda pair: pair[0].get_length()):
            documents = [document for _, document in batch if document]
            linked = iter(site_linker.link_documents(documents, self.options, self.explain) if documents else ())
            for task, _ in batch:
                if task.source is None:
                    yield Result(task.route_index, task.is_last)
                elif task.source.file and task.output_format == task.source.format:
                    yield self._edit_file(task, task.source.file, next(linked))
                else:
                    output = _render_document(task, task.source, document := next(linked))
                    yield Result(task.route_index, task.is_last, output, len(document.anchors))

    def _parse_source(self, site_linker: SiteLinker, source: Source) -> ParsedPage:
        try:
            return site_linker.read_document(
                source.text,
                source.format,
                source.headline,
                source.id,
                path=source.path,
                title=source.title,
                excluded_sections=self.excluded_sections,
            )
        except WikianchorError as error:
            raise WikianchorError(f"Document {source.id}: {error}") from error

    def _edit_file(self, task: Task, file: DecodedFile, document: LinkedDocument) -> Result:
        """Add the links to the file's own bytes."""
        edits = []
        for start, end, before, after in document.get_insertions():
            edits.append(Edit(start, start, escape_unencodable(before, file.encoding)))
            edits.append(Edit(end, end, escape_unencodable(after, file.encoding)))
        result = Result(task.route_index, task.is_last, b"", len(edits) // 2)
        if task.action == Action.CHECK or (task.action == Action.REPLACE and not edits):
            return result
        output = edit_bytes(file, edits)
        if task.patch_path:
            return result._replace(output=format_diff(task.patch_path, file.data, output))
        if task.action == Action.RENDER:
            return result._replace(output=output)
        record = update_record(task.record, file.text, edits, self.encoding)
        return result._replace(output=output, input_digest=xxh3_128_digest(file.data), record=record)


def _render_document(task: Task, source: Source, document: LinkedDocument) -> bytes:
    if source.file or task.output_format not in MARKUP_FORMATS:
        return document.render(task.output_format, header=False).encode()
    record = {"id": source.id, "text": document.render(task.output_format)}
    if document.headline:
        record["headline"] = document.headline.render(task.output_format)
    if source.title:
        record["title"] = source.title
    if source.format != "text":
        record["format"] = task.output_format
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
