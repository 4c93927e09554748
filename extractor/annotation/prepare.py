"""Generate the candidates that annotators decide on (Kotani et al., §2.1)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from extractor.annotation.document import AnnotatedDocument
from extractor.arrays import MISSING
from extractor.corpus.document import Span
from extractor.linking.explanations import list_decisions
from extractor.linking.extractor import Extractor
from extractor.linking.options import LinkOptions
from extractor.linking.pipeline import link_batch
from extractor.linking.queries import Query, split_batches

ALL_MENTIONS = LinkOptions(every_mention=True, dates=True)


def prepare_documents(
    documents: Iterable[AnnotatedDocument], extractor: Extractor, *, min_anchor_count: int = 5, nested: bool = False
) -> Iterator[AnnotatedDocument]:
    """Set the candidates to the first mentions of the supplied entities and of the model's link labels."""
    for batch in split_batches(documents, lambda annotated: len(annotated.document.text)):
        queries = [Query(annotated.document.text) for annotated in batch]
        for annotated, labels in zip(batch, _find_labels(extractor, queries, min_anchor_count), strict=True):
            yield _set_candidates(annotated, labels, extractor, nested)


def _find_labels(extractor: Extractor, queries: list[Query], min_anchor_count: int) -> Iterator[list[Span]]:
    """Yield for each query the mentions of the phrases with `min_anchor_count` links, with their best targets."""
    model, constraints = extractor.model, extractor.create_constraints(ALL_MENTIONS)
    tokens = model.language.tokenize([query.text for query in queries])
    linked = link_batch(model, constraints, queries, tokens, keeps_all=True)
    phrase_ids, counts = linked.inputs.batch.mentions.phrases["phrase_id"], model.knowledge_base.phrases.counts
    is_label = ((phrase_ids != MISSING) & (counts["anchor_count"][phrase_ids] >= min_anchor_count)).tolist()
    for decisions in list_decisions(linked, constraints, queries):
        yield [
            Span(link.start, link.end, link.targets[0].title if link.targets else None)
            for link in decisions
            if is_label[link.phrase_index]
        ]


def _set_candidates(
    annotated: AnnotatedDocument, labels: list[Span], extractor: Extractor, nested: bool
) -> AnnotatedDocument:
    phrases = {span.offsets: span for span in labels}
    entities = {span.offsets: Span(*span.offsets, span.title) for span in annotated.entities}
    # A supplied title overrides the model's; an entity without one takes the model's.
    spans = entities | phrases | {offsets: span for offsets, span in entities.items() if span.title}
    candidates = []
    max_end = 0
    for span in sorted(spans.values(), key=lambda span: (span.start, -span.end)):
        if nested or span.end > max_end or span.offsets in entities:
            candidates.append(span)
        max_end = max(max_end, span.end)
    return replace(annotated, candidates=list(_select_first_mentions(annotated, candidates, extractor)))


def _select_first_mentions(annotated: AnnotatedDocument, spans: list[Span], extractor: Extractor) -> Iterator[Span]:
    """Supplied titles and chains override the language's rules: two mentions of 鈴木 may be two people."""
    document = annotated.document
    chain_indices = {mention.offsets: index for index, chain in enumerate(document.chains) for mention in chain}
    titled_entities = {span for span in annotated.entities if span.title}
    names = [(span.start, span.end, span.title) for span in spans]
    antecedents = extractor.model.language.find_antecedents(document.text, names)
    seen_titles: set[str | None] = set()
    seen_chains: set[int | None] = set()
    for span, antecedent in zip(spans, antecedents, strict=True):
        chain_index = chain_indices.get(span.offsets)
        is_first = span.title not in seen_titles if span in titled_entities else antecedent is None
        if is_first and (chain_index is None or chain_index not in seen_chains):
            yield span
            seen_titles.add(span.title)
        seen_chains.add(chain_index)
