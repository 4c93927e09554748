"""Join several annotators' files into one document per id."""

from collections.abc import Sequence
from pathlib import Path

from extractor.annotation.document import AnnotatedDocument, read_annotated_documents
from extractor.corpus.records import prefix_errors
from extractor.errors import WikianchorError
from extractor.file_io import get_display_name


def read_passes(paths: Sequence[Path], encoding: str = "utf-8") -> list[AnnotatedDocument]:
    """Join the files by document id. The anchors of a document without "passes" are one pass, named after its file."""
    stems = [path.stem for path in paths]
    documents: dict[str, AnnotatedDocument] = {}
    for path in paths:
        annotator = path.stem if stems.count(path.stem) == 1 else str(path)
        for annotated in read_annotated_documents(path, encoding):
            if not annotated.passes and annotated.document.has_anchors:
                annotated.passes = {annotator: annotated.resolve_anchors()}
            first = documents.setdefault(annotated.document.id, annotated)
            if first is not annotated:
                with prefix_errors(f"{get_display_name(path)}, document {annotated.document.id!r}"):
                    _join_documents(first, annotated)
    if not documents:
        raise WikianchorError(f"There are no documents in {', '.join(map(get_display_name, paths))}.")
    return list(documents.values())


def _join_documents(first: AnnotatedDocument, other: AnnotatedDocument) -> None:
    """Add the passes of `other` to `first`, and any field that `first` lacks."""
    if first.document.text != other.document.text:
        raise WikianchorError("its text differs from an earlier file's, so the offsets cannot be compared.")
    if duplicates := first.passes.keys() & other.passes.keys():
        raise WikianchorError(
            f"an earlier file has a pass named {min(duplicates)!r} too. Use distinct annotator names."
        )
    first.passes |= other.passes
    first.entities = first.entities or other.entities
    first.candidates = other.candidates if first.candidates is None else first.candidates
    first.document.chains = first.document.chains or other.document.chains
    first.document.source = (other.document.source or {}) | (first.document.source or {})
