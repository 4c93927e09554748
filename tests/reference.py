"""Equations 1 to 7 straight from the paper: sets of articles, no index, no arrays. Only the tokenizer is shared."""

import math
import statistics
import unicodedata
from collections import Counter, defaultdict

from extractor.languages import get_language

MAX_PHRASE_LENGTH = 24


def get_key(text):
    return unicodedata.normalize("NFKC", text).casefold()


def find_token_spans(text, language="ja"):
    tokens = get_language(language).tokenize([text])
    return list(zip(*(tokens.source_offsets[side[:-1]].tolist() for side in (tokens.starts, tokens.ends)), strict=True))


def find_phrases(text, phrases, language="ja"):
    """Return those of `phrases` that start and end on token boundaries."""
    spans = find_token_spans(text, language)
    return {
        get_key(text[start:end]) for start, _ in spans for _, end in spans if 0 < end - start <= MAX_PHRASE_LENGTH
    } & set(phrases)


def compute_g_squared(first, second, population):
    total = 0
    for row in (first, population - first):
        for column in (second, population - second):
            if observed := len(row & column):
                total += observed * math.log(observed / (len(row) * len(column) / len(population)))
    return 2 * total


class Reference:
    def __init__(self, articles, min_anchor_count, min_pair_docs, language="ja", redirects=()):
        self.min_pair_docs, self.language = min_pair_docs, language
        self.page_ids = {article.page_id for article in articles}
        self.anchor_count = Counter(get_key(a.text[start:end]) for a in articles for start, end, _ in a.links)
        self.phrases = {*self.anchor_count, *(get_key(article.title) for article in articles), *map(get_key, redirects)}
        self.candidates = {phrase for phrase, count in self.anchor_count.items() if count >= min_anchor_count}
        self.linking, self.containing = defaultdict(set), defaultdict(set)
        self.with_word, self.before_link, self.after_link = defaultdict(set), defaultdict(set), defaultdict(set)
        for page_id, _, text, links, _ in articles:
            labels = {get_key(text[start:end]) for start, end, _ in links}
            for label in labels:
                self.linking[label].add(page_id)
            for phrase in labels | find_phrases(text, self.phrases, language):
                self.containing[phrase].add(page_id)
            for start, end in find_token_spans(text, language):
                word = get_key(text[start:end])
                self.with_word[word].add(page_id)
                if any(end <= link_start and not text[end:link_start].strip(" ") for link_start, _, _ in links):
                    self.before_link[word].add(page_id)
                if any(link_end <= start and not text[link_end:start].strip(" ") for _, link_end, _ in links):
                    self.after_link[word].add(page_id)

    def compute_keyphraseness(self, phrase):
        return len(self.linking[phrase]) / max(len(self.containing[phrase]), 1)

    def compute_pre_anchor(self, word):
        return len(self.before_link[word]) / max(len(self.with_word.get(word, ())), 1)

    def compute_post_anchor(self, word):
        return len(self.after_link[word]) / max(len(self.with_word.get(word, ())), 1)

    def find_cooccurring(self, x, phrases):
        others = self.candidates & set(phrases) - {x} if x in self.candidates else ()
        return [y for y in others if len(self.find_shared_articles(x, y)) >= self.min_pair_docs]

    def find_shared_articles(self, x, y):
        return self.containing[x] & self.containing[y]

    def compute_pair_keyphraseness(self, x, y):
        return len(self.linking[x] & self.containing[y]) / len(self.find_shared_articles(x, y))

    def compute_llrs(self, x, y):
        unlinked = self.containing[x] - self.linking[x]
        return tuple(compute_g_squared(docs, self.containing[y], self.page_ids) for docs in (self.linking[x], unlinked))

    def compute_llr_ratio(self, x, y):
        llr_anchor, llr_plain = self.compute_llrs(x, y)
        return (llr_anchor + 1) / (llr_plain + 1)

    def compute_conditional_keyphraseness(self, x, text, compute_theta=statistics.geometric_mean):
        phrases = find_phrases(text, self.candidates, self.language)
        ratios = {y: self.compute_llr_ratio(x, y) for y in self.find_cooccurring(x, phrases)}
        theta = compute_theta(list(ratios.values())) * (1 - 1e-6) if ratios else 0
        return max((self.compute_pair_keyphraseness(x, y) for y, ratio in ratios.items() if ratio >= theta), default=0)
