"""Read, validate and write coreference corpora in any supported format."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from extractor.coref.documents import WarningCounts, replace_chains
from extractor.coref.io.conll_reader import parse_conll
from extractor.coref.io.conll_writer import render_conll
from extractor.coref.io.conllu_reader import parse_conllu
from extractor.coref.io.conllu_writer import render_conllu
from extractor.coref.io.detection import detect_format
from extractor.coref.io.hobbs import parse_hobbs
from extractor.coref.io.markables import FINAL_VERSION, IDENT, MarkableGraph, format_diagnostics
from extractor.coref.io.sgml_reader import parse_sgml
from extractor.coref.io.sgml_writer import render_sgml
from extractor.corpus.document import Document
from extractor.corpus.jsonl import decode_documents, write_documents
from extractor.errors import WikianchorError
from extractor.file_io import get_display_name, parse_json_lines, read_text

# The JSON Lines fields that every output format represents.
_COMMON_FIELDS = frozenset({"format", "id", "text", "chains"})


def read_corpus(
    path: Path,
    encoding: str = "utf-8",
    *,
    warnings: WarningCounts | None = None,
    input_format: str | None = None,
    default_format: str | None = None,
    preserved_format: str | None = None,
) -> list[Document]:
    """Return the documents of a file or directory, with IDENT chains.

    `default_format` applies to a file whose format is not detected. Documents in `preserved_format` will be written
    back in it, so they keep the annotations that chains cannot represent.
    """
    warnings = WarningCounts() if warnings is None else warnings
    documents = []
    paths_by_id: dict[str, Path] = {}
    for file in list_files(path):
        source = read_text(file, encoding)
        file_format = input_format or detect_format(source, file, default_format)
        parsed = _parse_source(source, get_display_name(file), file_format, warnings, file_format == preserved_format)
        for number, document in enumerate(parsed, 1):
            document.id = document.id or (file.stem if len(parsed) == 1 else f"{file.stem}-{number}")
            if document.id in paths_by_id:
                raise WikianchorError(
                    f"{get_display_name(file)}: the document id {document.id!r} was used before, "
                    f"in {get_display_name(paths_by_id[document.id])}."
                )
            paths_by_id[document.id] = file
        documents += parsed
    if not documents:
        raise WikianchorError(f"{get_display_name(path)} contains no documents.")
    return documents


def list_files(path: Path) -> list[Path]:
    """Return `path` itself, or the non-hidden files under it if it is a directory."""
    if not path.is_dir():
        return [path]
    visible = (file for file in path.rglob("*") if not any(part[0] == "." for part in file.relative_to(path).parts))
    files = sorted(file for file in visible if file.is_file())
    if not files:
        raise WikianchorError(f"{path} contains no files.")
    return files


def validate_file(path: Path, encoding: str = "utf-8", version: str | None = None) -> list[str]:
    """Return every diagnostic of an SGML or Hobbs file as `file:line:column: message`; of other formats, the first."""
    source, name = read_text(path, encoding), get_display_name(path)
    input_format = detect_format(source, path)
    if input_format not in ("sgml", "hobbs"):
        try:
            _parse_source(source, name, input_format, WarningCounts())
        except WikianchorError as error:
            return [str(error)]
        return []
    version = version or ("hobbs" if input_format == "hobbs" else FINAL_VERSION)
    diagnostics = [item for _, graph in _parse_markables(source, input_format) for item in graph.validate(version)]
    return format_diagnostics(diagnostics, source, name)


def write_corpus(
    documents: Iterable[Document],
    output_format: str,
    stream: TextIO,
    warnings: WarningCounts,
    *,
    pretokenized: bool = False,
) -> None:
    documents = list(documents)
    if output_format == "jsonl":
        write_documents(documents, stream)
        return
    for document in documents:
        dropped_fields = (name for name, value in (document.source or {}).items() if value not in (None, []))
        warnings.update(
            f"{name!r} fields dropped, as {output_format} has none"
            for name in dropped_fields
            if name not in _COMMON_FIELDS
        )
    if output_format == "conllu":
        stream.writelines(render_conllu(documents, warnings, pretokenized=pretokenized))
    elif output_format == "conll":
        stream.writelines(render_conll(document, warnings, pretokenized=pretokenized) for document in documents)
    else:
        stream.writelines(map(render_sgml, documents))


def _parse_source(
    source: str, name: str, input_format: str, warnings: WarningCounts, is_preserved: bool = False
) -> list[Document]:
    match input_format:
        case "text":
            return [Document("", source)]
        case "jsonl":
            records = parse_json_lines(io.StringIO(source, newline=""), name)
            return [document for _, document in decode_documents(records)]
        case "conll":
            return [*parse_conll(source, name)]
        case "conllu":
            return [*parse_conllu(source, name, WarningCounts() if is_preserved else warnings)]
        case "knp":
            from extractor.coref.io.knp import parse_knp  # requires the `knp` extra

            return parse_knp(source, name, warnings)
    return list(_reduce_to_chains(source, name, input_format, warnings, is_preserved))


def _parse_markables(source: str, input_format: str) -> list[tuple[Document, MarkableGraph]]:
    return [parse_hobbs(source)] if input_format == "hobbs" else [*parse_sgml(source)]


def _reduce_to_chains(
    source: str, name: str, input_format: str, warnings: WarningCounts, is_preserved: bool
) -> Iterator[Document]:
    for document, graph in _parse_markables(source, input_format):
        if errors := [diagnostic for diagnostic in graph.validate(FINAL_VERSION) if diagnostic.is_fatal]:
            message = format_diagnostics(errors[:1], source, name)[0]
            raise WikianchorError(f"{message}. `wikianchor coref validate` lists every problem.")
        warnings["non-fatal problems ignored, which `wikianchor coref validate` lists"] += len(graph.diagnostics)
        document.chains = graph.build_chains(WarningCounts() if is_preserved else warnings)
        is_ident_only = all(link.type == IDENT for link in graph.links)
        yield document if is_preserved or is_ident_only else replace_chains(document, document.chains)
