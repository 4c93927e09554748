"""The resolver's pipeline: each rule proposes mention pairs, and the pairs are clustered into chains."""

from collections.abc import Iterator

from extractor.coref.chains import find_components, sort_chains
from extractor.coref.documents import replace_chains
from extractor.coref.resolver.anaphors import find_anaphor_pairs, is_anaphor
from extractor.coref.resolver.glosses import find_gloss_pairs
from extractor.coref.resolver.phrases import MentionPair, NounPhrase, find_noun_phrases
from extractor.coref.resolver.predicates import find_predicate_pairs
from extractor.corpus.document import Document, Mention, Offsets
from extractor.languages.ja.names import find_antecedents
from extractor.languages.ja.words import split_words

RULES = (find_gloss_pairs, find_predicate_pairs, find_anaphor_pairs)


def resolve_document(document: Document, *, gold_mentions: bool = False, baseline: bool = False) -> Document:
    """Return the document with predicted chains. Names whose anchors have the same title corefer."""
    text = document.text
    phrases = find_noun_phrases(text, split_words(text))
    titles = {anchor.offsets: anchor.title for anchor in document.anchors}
    mentions = {mention.offsets: mention for chain in document.chains for mention in chain}
    spans = sorted(mentions if gold_mentions else {*_find_referring_spans(text, phrases), *titles})
    if baseline:
        pairs = list(_find_exact_match_pairs(text, spans))
    else:
        pairs = [*_find_name_pairs(text, spans, titles), *(pair for rule in RULES for pair in rule(text, phrases))]
    chains = _cluster_gold_mentions(mentions, pairs) if gold_mentions else _cluster_predicted_mentions(pairs)
    return replace_chains(document, sort_chains(chains))


def _find_referring_spans(text: str, phrases: list[NounPhrase]) -> Iterator[Offsets]:
    """Yield the spans that corefer with a repetition of their text."""
    for phrase in phrases:
        yield from phrase.find_referring_modifiers(text)
        if phrase.is_referring(text):
            yield phrase.offsets


def _find_exact_match_pairs(text: str, spans: list[Offsets]) -> Iterator[MentionPair]:
    first_spans: dict[str, Offsets] = {}
    for span in spans:
        if (antecedent := first_spans.setdefault(text[slice(*span)], span)) != span:
            yield antecedent, span


def _find_name_pairs(text: str, spans: list[Offsets], titles: dict[Offsets, str | None]) -> Iterator[MentionPair]:
    spans = [span for span in spans if not is_anaphor(text[slice(*span)])]
    antecedents = find_antecedents(text, [(*span, titles.get(span)) for span in spans])
    return (((item.start, item.end), span) for span, item in zip(spans, antecedents, strict=True) if item)


def _cluster_gold_mentions(mentions: dict[Offsets, Mention], pairs: list[MentionPair]) -> list[list[Mention]]:
    """Japanese phrases are head-final, so a rule's span maps to the gold mention with the same end."""
    spans_by_end = {span[1]: span for span in sorted(mentions, reverse=True)}
    mapped_pairs = ([span if span in mentions else spans_by_end.get(span[1]) for span in pair] for pair in pairs)
    edges = [(antecedent, anaphor) for antecedent, anaphor in mapped_pairs if antecedent and anaphor]
    return [[mentions[span] for span in component] for component in find_components(mentions, edges)]


def _cluster_predicted_mentions(pairs: list[MentionPair]) -> list[list[Mention]]:
    """Spans with the same end merge into the longest. A span that crosses an earlier one is dropped."""
    starts = {end: start for start, end in sorted({span for pair in pairs for span in pair}, reverse=True)}
    stack: list[int] = []
    retained_ends = set()
    for end in sorted(starts, key=lambda end: (starts[end], -end)):
        while stack and stack[-1] <= starts[end]:
            stack.pop()
        if not stack or end < stack[-1]:
            stack.append(end)
            retained_ends.add(end)
    components = find_components(starts, [(antecedent[1], anaphor[1]) for antecedent, anaphor in pairs])
    chains = ([Mention(starts[end], end) for end in component if end in retained_ends] for component in components)
    return [chain for chain in chains if len(chain) > 1]
