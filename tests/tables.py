"""Tables written from the reference's counts, so that most tests of training need no Spark."""

from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq

from extractor.languages import get_language
from extractor.site import JAPANESE_WIKIPEDIA, Site
from extractor.stats.article_batches import pack_segment_offsets
from extractor.stats.manifest import FORMAT_VERSION, Manifest, Settings
from extractor.stats.schemas import SCHEMAS
from tests.corpus import DISAMBIGUATION, REDIRECTS
from tests.reference import Reference, get_key

MIN_ANCHOR_COUNT, MIN_PAIR_DOCS = 5, 8
ENGLISH_SITE = Site(id="notes", name="Notes", language="en", article_url="https://example.org/w/$1", license="CC0")


def write_tables(directory, articles, complete=False, site=JAPANESE_WIKIPEDIA):
    """Only the columns that training reads are filled."""
    language, page_ids = get_language(site.language), {article.title: article.page_id for article in articles}
    redirects = {title: target for title, target in REDIRECTS.items() if target in page_ids}
    counts = Reference(articles, MIN_ANCHOR_COUNT, MIN_PAIR_DOCS, site.language, redirects)
    phrases = sorted(counts.phrases, key=lambda key: (key not in counts.candidates, -len(counts.containing[key]), key))
    phrase_ids = {phrase: index for index, phrase in enumerate(phrases)}
    links = [
        (article, get_key(article.text[start:end]), redirects.get(target, target))
        for article in articles
        for start, end, target in article.links
    ]
    link_counts = Counter((label, target) for _, label, target in links)
    names = {(get_key(title), title) for title in page_ids}
    tables = {
        "articles": [
            (
                *(page_id, title, text),
                [(start, end, target, get_key(text[start:end])) for start, end, target in spans],
                title == DISAMBIGUATION,
                pack_segment_offsets(language.segment_text(text).segment_offsets),
            )
            for page_id, title, text, spans, _ in articles
        ],
        "phrases": [
            (
                phrase_id,
                phrase,
                counts.anchor_count[phrase],
                len(counts.linking[phrase]),
                len(counts.containing[phrase]),
            )
            for phrase, phrase_id in phrase_ids.items()
        ],
        "words": [
            (word, len(docs), len(counts.before_link[word]), len(counts.after_link[word]))
            for word, docs in counts.with_word.items()
        ],
        "pairs": [
            (
                phrase_ids[x],
                phrase_ids[y],
                len(counts.find_shared_articles(x, y)),
                len(counts.linking[x] & counts.containing[y]),
                0.0,
                0.0,
            )
            for x in phrases[: len(counts.candidates)]
            for y in sorted(counts.find_cooccurring(x, phrases), key=phrase_ids.get)
        ],
        "targets": [
            (
                *(phrase_ids[phrase], title, page_ids.get(title), link_counts[phrase, title], title == DISAMBIGUATION),
                *((phrase, title) in names, redirects.get(phrase) == title, title in page_ids),
            )
            for phrase, title in sorted({*link_counts, *redirects.items(), *names})
        ],
        "redirects": list(redirects.items()),
        "links": sorted(
            {
                (article.page_id, page_ids[target])
                for article, _, target in links
                if target in page_ids.keys() - {article.title}
            }
        ),
    }
    for name, rows in tables.items():
        (directory / name).mkdir(parents=True)
        records = [dict(zip(SCHEMAS[name].names, row, strict=False)) for row in rows]
        pq.write_table(pa.Table.from_pylist(records, SCHEMAS[name]), directory / name / "part-0.parquet")
    row_counts = {name: len(rows) for name, rows in tables.items()} | {
        "link_graph_edges": len(tables["links"]),
        "links": len(links),
    }
    settings = Settings(MIN_ANCHOR_COUNT, MIN_PAIR_DOCS)
    manifest = Manifest(
        FORMAT_VERSION, "test", [], None, complete, site.license, language.version, "", settings, row_counts, {}, site
    )
    (directory / "manifest.json").write_text(manifest.to_json(), "utf-8")
    return directory
