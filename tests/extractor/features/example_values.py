"""The expected value of each feature that is counted in the example pages."""

import math
from collections import Counter
from functools import cache

from tests.corpus import DISAMBIGUATION

BASE_RATE = 0.2


def list_contexts(wiki, words, start, end, key, surface):
    """Return the contexts of one occurrence, by kind."""

    def get_term(index):
        word = words[index] if 0 <= index < len(words) else ""
        return (
            "\n"
            if not word.strip()
            else len(word)
            if word[0].isdigit()
            else word
            if wiki.counts.with_word.get(word)
            else None
        )

    before, after = get_term(start - 1), get_term(end)
    far_before, far_after = get_term(start - 1 - (before != "\n")), get_term(end + (after != "\n"))
    return {
        "case": ("case", surface),
        "before": ("before", key, before),
        "after": ("after", key, after),
        "between": ("between", key, before, after),
        "bigram_before": ("bigram_before", far_before, before),
        "bigram_after": ("bigram_after", after, far_after),
        "slot": ("slot", before, after),
    }


@cache
def count_examples(wiki):
    """Return the occurrences and the links of each context, and each page's phrases with the target of each."""
    occurrences, links, entries = Counter(), Counter(), {}
    for page in wiki.list_example_pages():
        (spans, words), targets, unlinked_counts = wiki.tokenize(page.text), {}, Counter()
        for start, end, key in wiki.find_matches(page.text):
            if (
                not wiki.targets[key]
                or wiki.targets[key][0] == page.title
                or wiki.get_smoothed_keyphraseness(key) < 0.01
            ):
                continue
            span = spans[start][0], spans[end - 1][1]
            contexts = list_contexts(wiki, words, start, end, key, page.text[slice(*span)])
            link = next((link for link in wiki.links[page.title] if link[0] <= span[0] and span[1] <= link[1]), None)
            if link and link[:2] != span:
                occurrences.update(contexts[kind] for kind in ("before", "after", "between"))
                continue
            target = link[2] if link and link[2] != DISAMBIGUATION else None
            if targets.setdefault(key) or (not target and unlinked_counts[key] >= 3):
                continue
            occurrences.update(contexts.values())
            unlinked_counts[key] += not target
            if target:
                targets[key] = target
                links.update([*contexts.values(), ("linked", target)])
                links.update(
                    [("target_before", target, contexts["slot"][1]), ("target_after", target, contexts["slot"][2])]
                )
        occurrences.update(("phrase", key) for key in targets)
        links.update(("phrase", key) for key, target in targets.items() if target)
        occurrences.update({("named", target or wiki.targets[key][0]) for key, target in targets.items()})
        links.update({("named", target) for target in targets.values() if target})
        entries[page.title] = targets
    return occurrences, links, entries


def get_rate(row, context, prior=BASE_RATE):
    occurrences, links, _ = count_examples(row.wiki)
    return (links[context] + 1.5 * prior) / (occurrences[context] + 1.5)


def get_contexts(row, start=None, end=None):
    start, end = (row.start, row.end) if start is None else (start, end)
    surface = row.document.text[row.document.spans[start][0] : row.document.spans[end - 1][1]]
    return list_contexts(row.wiki, row.document.words, start, end, row.key, surface)


def get_phrase_rate(row, kind, *span):
    if kind == "between":
        prior = (get_phrase_rate(row, "before", *span) + get_phrase_rate(row, "after", *span)) / 2
    else:
        prior = get_rate(row, get_contexts(row)["case"])
    return get_rate(row, get_contexts(row, *span)[kind], prior)


def list_scored_spans(row):
    return [(start, end) for start, end, _ in row.mentions if start >= row.start][:6]


def get_target_share(row, kind, side):
    _, links, _ = count_examples(row.wiki)
    return links[kind, row.target, get_contexts(row)["slot"][side]] / (links["linked", row.target] + 1)


@cache
def compute_similarities(wiki, text, own_title):
    """Return the TF-IDF cosine with each example page, which is the whole similarity of a text with no headline."""
    pages = {page.title: Counter(wiki.tokenize(page.text)[1]) for page in wiki.list_example_pages()}
    page_counts = Counter(word for words in pages.values() for word in words)

    def normalize(words):
        weights = {
            word: math.sqrt(count) * math.log((len(pages) + 1) / page_counts[word])
            for word, count in words.items()
            if page_counts[word]
        }
        return {word: weight / math.hypot(*weights.values()) for word, weight in weights.items()}

    query = normalize(Counter(wiki.tokenize(text)[1]))
    return {
        title: sum(weight * query.get(word, 0) for word, weight in normalize(words).items())
        for title, words in pages.items()
        if title != own_title
    }


def get_similarities(row):
    return compute_similarities(row.wiki, row.document.text, row.document.title)


def list_votes(row, is_selected):
    """Return the similarity of a page for each of its (phrase, target) entries that `is_selected`."""
    entries = count_examples(row.wiki)[2]
    return [
        value
        for title, value in get_similarities(row).items()
        for entry in entries[title].items()
        if is_selected(*entry)
    ]


def sum_weights(row, similarities):
    return sum((value / max(get_similarities(row).values())) ** 2 for value in similarities)


def list_phrase_votes(row, is_linked=(True, False)):
    return list_votes(row, lambda key, target: key == row.source and bool(target) in is_linked)


def list_target_votes(row):
    return list_votes(row, lambda _, target: target == row.target is not None)


def get_vote_rate(row, votes):
    return (sum_weights(row, votes) + 0.1 * BASE_RATE) / (sum_weights(row, list_phrase_votes(row)) + 0.1)


def compute_link_density(row):
    keys = {other.source for other in row.document.rows}
    linked, present = (
        list_votes(row, lambda key, target: key in keys and target),
        list_votes(row, lambda key, _: key in keys),
    )
    return (sum_weights(row, linked) + BASE_RATE) / (sum_weights(row, present) + 1)


VALUES = {
    "free_link_rate": lambda row: get_rate(row, ("phrase", row.key)),
    "free_count": lambda row: count_examples(row.wiki)[0]["phrase", row.key],
    "case_link_rate": lambda row: get_rate(row, get_contexts(row)["case"]),
    **{
        f"{kind}_link_rate": lambda row, kind=kind: get_phrase_rate(row, kind)
        for kind in ("before", "after", "between")
    },
    **{
        f"{kind}_count": lambda row, kind=kind: count_examples(row.wiki)[0][get_contexts(row)[kind]]
        for kind in ("before", "after", "between")
    },
    "bigram_before_rate": lambda row: get_rate(row, get_contexts(row)["bigram_before"]),
    "bigram_after_rate": lambda row: get_rate(row, get_contexts(row)["bigram_after"]),
    "slot_link_rate": lambda row: get_rate(row, get_contexts(row)["slot"]),
    "max_phrase_context_rate": lambda row: max(
        get_phrase_rate(row, "between", *span) for span in list_scored_spans(row)
    ),
    "max_slot_rate": lambda row: max(
        sum(get_rate(row, get_contexts(row, *span)[kind]) for kind in ("slot", "bigram_before", "bigram_after")) / 3
        for span in list_scored_spans(row)
    ),
    "target_link_rate": lambda row: get_rate(row, ("named", row.target)),
    "target_before_share": lambda row: get_target_share(row, "target_before", 1),
    "target_after_share": lambda row: get_target_share(row, "target_after", 2),
}
# These hold for a document with no headline and no title, whose trigrams would be terms too.
SIMILARITY_VALUES = {
    "max_similarity": lambda row: max(get_similarities(row).values()),
    "similar_phrase_weight": lambda row: sum_weights(row, list_phrase_votes(row)),
    "similar_link_rate": lambda row: get_vote_rate(row, list_phrase_votes(row, [True])),
    "nearest_linked_similarity": lambda row: max(list_phrase_votes(row, [True]), default=0),
    "nearest_unlinked_similarity": lambda row: max(list_phrase_votes(row, [False]), default=0),
    "similar_target_share": lambda row: (
        sum_weights(row, list_target_votes(row)) / (sum_weights(row, get_similarities(row).values()) + 0.1)
    ),
    "similar_target_rate": lambda row: get_vote_rate(row, list_target_votes(row)),
    "nearest_target_similarity": lambda row: max(list_target_votes(row), default=0),
    "target_text_similarity": lambda row: get_similarities(row).get(row.target, 0),
    "similar_link_density": compute_link_density,
}
