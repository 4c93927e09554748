"""`nlp.add_pipe("wikianchor")`: adds the anchors to a spaCy Doc. Requires the `spacy` extra.

spaCy imports this module in every program that creates a pipeline, so it must not import Numba at module level.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from extractor.errors import WikianchorError

ANCHOR_LABEL = "ANCHOR"
GUESSED_ANCHOR_LABEL = "GUESSED_ANCHOR"
TITLE_KEY = "wikianchor_title"


class AnchorComponent:
    """Sets `doc.spans[spans_key]`. A span's `kb_id_` is the title of its target.

    `doc.user_data["wikianchor_title"]` is the document's own title, which is never linked. Scores, URLs and exact
    offsets are in the group's `attrs["anchors"]`, in span order. Unlike extension attributes, those need no global
    registration and are stored by a default DocBin.
    """

    def __init__(
        self, model: str | None, spans_key: str, options: dict[str, Any], glossary_path: str | None = None
    ) -> None:
        from extractor.batch.phrase_lists import read_glossaries
        from extractor.linking.extractor import Extractor
        from extractor.linking.options import LinkOptions

        self._arguments = (model, spans_key, options, glossary_path)
        self._spans_key = spans_key
        try:
            self._options = LinkOptions(**options)
        except TypeError as error:
            raise WikianchorError(f"options is invalid: {error}") from error
        if glossary_path is not None:
            glossary = read_glossaries([Path(glossary_path)]) | dict(self._options.glossary)
            self._options = replace(self._options, glossary=glossary)
        self._extractor = Extractor.load(model)

    def __call__(self, doc: Doc) -> Doc:
        spans, records = [], []
        for anchor in self._extractor.extract(doc.text, options=self._options, title=doc.user_data.get(TITLE_KEY)):
            label = GUESSED_ANCHOR_LABEL if anchor.guessed else ANCHOR_LABEL
            # spaCy's tokens can be longer than the model's, so a span expands to token boundaries.
            span = doc.char_span(anchor.start, anchor.end, label=label, kb_id=anchor.title, alignment_mode="expand")
            if span is not None:
                spans.append(span)
                records.append(anchor.to_dict())
        attrs = {"anchors": records, "model": self._extractor.info.to_dict()}
        doc.spans[self._spans_key] = SpanGroup(doc, name=self._spans_key, spans=spans, attrs=attrs)
        return doc

    def __reduce__(self) -> tuple[Any, ...]:
        # For nlp.pipe(n_process=...): each process memory-maps the model itself.
        return AnchorComponent, self._arguments


@Language.factory(
    "wikianchor",
    default_config={"model": None, "spans_key": "anchors", "options": {}, "glossary_path": None},
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language, name: str, model: str | None, spans_key: str, options: dict[str, Any], glossary_path: str | None
) -> AnchorComponent:
    return AnchorComponent(model, spans_key, options, glossary_path)
