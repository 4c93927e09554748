"""Label Studio's task and export formats.

Candidates are exported as a prediction labelled Candidate, which Label Studio copies into each new annotation.
Only regions labelled Anchor are imported, so a candidate that nobody reviewed is not a vote.
"""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import orjson

from extractor.annotation.document import AnnotatedDocument, decode_annotated_documents, encode_annotated_document
from extractor.annotation.regions import Result, decode_anchors, encode_candidate
from extractor.corpus.jsonl import encode_spans
from extractor.corpus.records import Record, convert_record, prefix_errors
from extractor.errors import WikianchorError
from extractor.file_io import get_display_name, read_text

LABELLING_CONFIG = """\
<View>
  <Header value="$headline"/>
  <Labels name="choice" toName="text">
    <Label value="Anchor" background="#e8590c" hotkey="1"/>
    <Label value="Candidate" background="#74a9d8" hotkey="2"/>
  </Labels>
  <Text name="text" value="$text" granularity="symbol"/>
  <View visibleWhen="region-selected">
    <Header value="Wikipedia article (none means NIL)" size="5"/>
    <TextArea name="title" toName="text" perRegion="true" editable="true" maxSubmissions="1" rows="1"/>
  </View>
</View>
"""


class User(msgspec.Struct):
    email: str


class Annotation(msgspec.Struct):
    completed_by: int | str | User | None
    result: list[Result]
    was_cancelled: bool | None = None
    created_at: datetime | None = None
    updated_at: datetime | None = None

    @property
    def annotator(self) -> str:
        return self.completed_by.email if isinstance(self.completed_by, User) else f"user-{self.completed_by}"

    @property
    def timestamp(self) -> float:
        time = self.updated_at or self.created_at
        return time.timestamp() if time else 0.0


class TaskData(msgspec.Struct):
    text: str
    # The corpus record without its text, so that an export can be imported on its own.
    record: dict[str, Any] = msgspec.field(name="wikianchor")
    headline: str | None = ""


class Task(msgspec.Struct):
    data: TaskData
    annotations: list[Annotation]


def encode_task(annotated: AnnotatedDocument) -> Record:
    document = annotated.document
    if annotated.candidates is None:
        raise WikianchorError(f"Document {document.id!r} has no candidates. Run `wikianchor corpus prepare` first.")
    # Annotators can open a task's data, and must not see earlier labels there.
    record = encode_annotated_document(annotated)
    record = {name: value for name, value in record.items() if name not in ("text", "anchors", "passes")}
    results = [result for span in annotated.candidates for result in encode_candidate(span, document.text)]
    return {
        "data": msgspec.to_builtins(TaskData(document.text, record, document.headline or "")),
        "predictions": [{"model_version": "wikianchor", "result": results}],
    }


def read_export(path: Path, encoding: str = "utf-8", *, annotator: str | None = None) -> Iterator[AnnotatedDocument]:
    """Read a JSON export. Passes are named `annotator`, or by default after Label Studio's users."""
    name = get_display_name(path)
    try:
        tasks = orjson.loads(read_text(path, encoding))
    except orjson.JSONDecodeError as error:
        raise WikianchorError(f"{name} is not valid JSON ({error}). Export as JSON.") from error
    if not isinstance(tasks, list):
        raise WikianchorError(f"{name} is not a list of Label Studio tasks. Export as JSON.")
    return decode_annotated_documents(_decode_tasks(tasks, name, annotator))


def _decode_tasks(tasks: list[Any], name: str, annotator: str | None) -> Iterator[tuple[str, Record]]:
    for number, source in enumerate(tasks, 1):
        location = f"{name}, task {number}"
        with prefix_errors(location):
            try:
                task = convert_record(source, Task)
            except WikianchorError as error:
                raise WikianchorError(
                    f"not an export of a task from `wikianchor corpus export`. {error} Export as JSON, not JSON-MIN."
                ) from error
            passes = _decode_passes(task, annotator)
        yield location, task.data.record | {"text": task.data.text, "passes": passes}


def _decode_passes(task: Task, annotator: str | None) -> Record:
    """Return the anchors of each user's latest submitted annotation."""
    submitted = (annotation for annotation in task.annotations if not annotation.was_cancelled)
    latest = {item.annotator: item for item in sorted(submitted, key=lambda item: item.timestamp)}
    if annotator and len(latest) > 1:
        raise WikianchorError(f"{len(latest)} people labelled it, so omit --annotator.")
    text = task.data.text
    return {annotator or user: encode_spans(decode_anchors(item.result, text), text) for user, item in latest.items()}
