"""The request schemas. The link options are the fields of `LinkOptions`."""

import dataclasses
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta

from extractor.errors import WikianchorError
from extractor.formats import INPUT_FORMATS, OUTPUT_FORMATS
from extractor.linking.options import DEFAULT_OPTIONS, LinkOptions

MAX_BATCH_DOCUMENTS = 1000
MAX_OPTION_ENTRIES = 10_000
MAX_NAME_LENGTH = 1000
# Candidates take hundreds of bytes for each character of the text.
MAX_EXPLAINED_CHARACTERS = 50_000
MAX_SPAN_LENGTH = 1000

if TYPE_CHECKING:
    InputFormat = str
    OutputFormat = str
else:
    InputFormat = Literal[INPUT_FORMATS]
    OutputFormat = Literal[tuple(name for name in OUTPUT_FORMATS if name != "terminal")]

Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
DocumentId = Name | Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None
Offset = Annotated[int, Meta(ge=0)]


class Document(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(description="The document.")]
    id: Annotated[DocumentId, Meta(description="Returned unchanged.")] = None
    headline: Annotated[str | None, Meta(description="Plain text: context for `text`, and linked separately.")] = None
    title: Annotated[Name | None, Meta(description="The document's own title on the site. It is never linked.")] = None
    format: Annotated[InputFormat | None, Meta(description="Overrides `input_format` for this document.")] = None

    def count_characters(self) -> int:
        return len(self.text) + len(self.headline or "")


@dataclasses.dataclass(frozen=True)
class Settings:
    input_format: Annotated[InputFormat, Meta(description="The markup of `text`.")] = "text"
    output_format: Annotated[OutputFormat | None, Meta(description="Also return the result as `output`.")] = None
    explain: Annotated[bool, Meta(description="Also return every phrase that was scored, as `candidates`.")] = False
    explain_span: Annotated[
        tuple[Offset, Offset] | None,
        Meta(description="Return as `candidates` only the phrases that overlap `[start, end]`. For any text length."),
    ] = None


class _Batch(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    documents: Annotated[list[Document], Meta(max_length=MAX_BATCH_DOCUMENTS, description="Up to 1,000 documents.")]


def _define_request(name: str, base: type[msgspec.Struct], description: str) -> Any:
    """Return a struct with the fields of `base`, `Settings` and `LinkOptions`."""
    defaults: list[Any] = [Settings(), DEFAULT_OPTIONS]
    fields = [
        (field.name, field.type, getattr(default, field.name))
        for default in defaults
        for field in dataclasses.fields(default)
    ]
    return msgspec.defstruct(
        name, fields, bases=(base,), kw_only=True, module=__name__, namespace={"__doc__": description}
    )


LinkRequest = _define_request("LinkRequest", Document, 'For example `{"text": "東京駅から新幹線に乗った。"}`.')
BatchRequest = _define_request("BatchRequest", _Batch, 'For example `{"documents": [{"id": 1, "text": "東京駅"}]}`.')


@dataclasses.dataclass(frozen=True, slots=True)
class LinkTask:
    """A validated request. Its limits are checked before any markup is parsed."""

    documents: Sequence[Document]
    is_batch: bool
    settings: Settings
    option_values: dict[str, Any]

    def __post_init__(self) -> None:
        for name, value in self.option_values.items():
            if isinstance(value, Collection) and len(value) > MAX_OPTION_ENTRIES:
                raise WikianchorError(f"{name} must have at most {MAX_OPTION_ENTRIES:,} entries, got {len(value):,}.")
        span = self.settings.explain_span
        if span is not None:
            length = min((len(document.text) for document in self.documents), default=0)
            max_end = min(length, span[0] + MAX_SPAN_LENGTH)
            if not span[0] < span[1] <= max_end:
                raise WikianchorError(f"explain_span must satisfy start < end <= {max_end}, got {list(span)}.")
        elif self.settings.explain and self.count_characters() > MAX_EXPLAINED_CHARACTERS:
            raise WikianchorError(
                f"explain accepts at most {MAX_EXPLAINED_CHARACTERS:,} characters a request, got "
                f"{self.count_characters():,}. Use explain_span to explain a part of a longer text."
            )

    @classmethod
    def from_request(cls, request: Any) -> LinkTask:
        is_batch = isinstance(request, BatchRequest)
        return cls(
            request.documents if is_batch else [request],
            is_batch,
            msgspec.convert(request, Settings, from_attributes=True),
            {field.name: getattr(request, field.name) for field in dataclasses.fields(LinkOptions)},
        )

    @property
    def needs_candidates(self) -> bool:
        return self.settings.explain or self.settings.explain_span is not None

    def count_characters(self) -> int:
        return sum(document.count_characters() for document in self.documents)
