"""A plain-Python view of candidates and of the site behind them, from which tests compute each feature's value."""

from collections import Counter, defaultdict
from types import SimpleNamespace

from extractor.arrays import MISSING
from extractor.candidates.mentions import IN_NAME
from extractor.kb.tables import DERIVED_NAME, NO_NAME, REDIRECT, TITLE
from tests.corpus import DISAMBIGUATION, REDIRECTS
from tests.reference import Reference, find_token_spans, get_key
from tests.tables import MIN_ANCHOR_COUNT, MIN_PAIR_DOCS


class Wiki:
    """Counts of `pages`, as sets and dictionaries. The ids of `knowledge_base` are only translated to strings."""

    def __init__(self, pages, language, knowledge_base, vocabulary):
        self.pages, self.language, self.titles = pages, language, {page.title for page in pages}
        self.redirects = {title: target for title, target in REDIRECTS.items() if target in self.titles}
        self.counts = Reference(pages, MIN_ANCHOR_COUNT, MIN_PAIR_DOCS, language, self.redirects)
        self.links = {
            page.title: [(start, end, self.redirects.get(to, to)) for start, end, to in page.links] for page in pages
        }
        self.link_counts = Counter(
            (get_key(page.text[start:end]), to) for page in pages for start, end, to in self.links[page.title]
        )
        self.outbound = defaultdict(
            set, {title: {to for *_, to in links} - {title} for title, links in self.links.items()}
        )
        self.inbound = defaultdict(set)
        for title, targets in self.outbound.items():
            for target in targets:
                self.inbound[target].add(title)

        self.phrase_keys, table = vocabulary.phrase_keys.to_list(), knowledge_base.targets
        self.target_titles = table.titles.to_list()
        self.targets = {
            key: [self.target_titles[target_id] for target_id in table.entries["target_id"][start:end]]
            for key, start, end in zip(self.phrase_keys, table.offsets, table.offsets[1:], strict=False)
        }
        self.known = self.counts.phrases | {key for key, targets in self.targets.items() if targets}
        # The build does not count a derived name, and every page here is an example page.
        derived = Reference(pages, 1, 1, language, self.known - self.counts.phrases)
        self.text_docs = defaultdict(int, {key: len(derived.containing[key]) for key in self.known})

    def get_smoothed_keyphraseness(self, key):
        return (len(self.counts.linking[key]) + 0.3) / (self.text_docs[key] + 2)

    def get_name_kind(self, key, title):
        if get_key(title) == key and title in self.titles:
            return TITLE
        is_derived = get_key(title) in (f"{key} district", f"{key} (rock)", key, f"{key} (列車)", f"{key} (探査機)")
        return REDIRECT if self.redirects.get(key) == title else DERIVED_NAME if is_derived else NO_NAME

    def tokenize(self, text):
        spans = find_token_spans(text, self.language)
        return spans, [get_key(text[start:end]) for start, end in spans]

    def find_matches(self, text):
        """Return (start token, end token, key) of each known phrase."""
        spans, _ = self.tokenize(text)
        pairs = (
            (first, last + 1, get_key(text[spans[first][0] : spans[last][1]]))
            for first in range(len(spans))
            for last in range(first, min(first + 8, len(spans)))
        )
        return [match for match in pairs if match[2] in self.known]

    def list_example_pages(self):
        return [page for page in self.pages if page.links and page.title != DISAMBIGUATION]


def list_rows(wiki, inputs, documents):
    """Return an object for each candidate. `documents` are (text, headline, title), with normalized text."""
    batch, candidates, rows = inputs.batch, inputs.candidates, []
    for index, (text, headline, title) in enumerate(documents):
        first, end = batch.tokens.document_offsets[index : index + 2]
        spans, words = wiki.tokenize(text)
        classes, scripts, continues_name = ([*column[first:end].tolist()] for column in batch.attributes)
        # Index -1 and the end of the text select the terminator.
        document = SimpleNamespace(
            text=text,
            headline=get_key(headline or title or ""),
            title=title,
            words=[*words, ""],
            spans=[*spans, (len(text), len(text))],
            classes=classes,
            scripts=scripts,
            continues_name=continues_name,
            matches=wiki.find_matches(text),
            rows=[],
        )
        for row in (candidates.document == index).nonzero()[0]:
            phrase_index, target_id = candidates.phrase_index[row], candidates.target_id[row]
            phrase, mentions = batch.mentions.phrases[phrase_index], batch.mentions.mentions
            start, stop = candidates.start_token[row] - first, candidates.end_token[row] - first
            surface = text[spans[start][0] : spans[stop - 1][1]]
            own_mentions = [
                (mention[0] - first, mention[1] - first, mention[3])
                for mention in mentions[mentions["phrase_index"] == phrase_index].tolist()
            ]
            assert (start, stop) == next(
                (mention[:2] for mention in own_mentions if mention[2] != IN_NAME), own_mentions[0][:2]
            )
            document.rows.append(
                SimpleNamespace(
                    wiki=wiki,
                    document=document,
                    start=start,
                    end=stop,
                    surface=surface,
                    key=get_key(surface),
                    mentions=own_mentions,
                    source=wiki.phrase_keys[candidates.source_phrase_id[row]],
                    base=None if phrase["base_phrase_id"] == MISSING else wiki.phrase_keys[phrase["base_phrase_id"]],
                    target=None if target_id == MISSING else wiki.target_titles[target_id],
                    score=float(inputs.first_pass_scores[row]),
                )
            )
        rows += document.rows
    return rows
