from collections import Counter

import duckdb
import pandas as pd
import pytest

from extractor.stats.manifest import read_manifest
from extractor.stats.schemas import SCHEMAS
from jobs.build.config import BuildSettings
from tests.dumps import format_articles, format_dump, format_page, generate_articles
from tests.reference import Reference, get_key


@pytest.mark.parametrize(("seed", "partition_count", "settings"), [(1, 1, (5, 15)), (2, 3, (2, 4)), (3, 7, (1, 1))])
def test_the_tables_agree_with_the_reference(
    spark, build, read_tables, tmp_path, monkeypatch, seed, partition_count, settings
):
    articles = generate_articles(seed, 120)
    content = format_dump(format_articles(articles))
    (tmp_path / "dump.xml").write_bytes(content)
    spark.conf.set("spark.sql.files.maxPartitionBytes", len(content) // partition_count + 1)
    spark.conf.set("spark.sql.files.minPartitionNum", 1)
    if partition_count > 1:
        monkeypatch.setattr("jobs.build.stages.pairs.MIN_BLOCK_COST", 1)
    manifest = build([tmp_path / "dump.xml"], tmp_path / "stats", settings=BuildSettings(*settings))
    tables, expected = read_tables(tmp_path / "stats"), Reference(articles, *settings)

    assert len(list((tmp_path / "stats" / "articles").iterdir())) == partition_count
    assert [
        (
            row["page_id"],
            row["title"],
            row["text"],
            [(link["start"], link["end"], link["target"]) for link in row["links"]],
        )
        for row in tables["articles"]
    ] == [article[:4] for article in articles]

    assert {
        row["phrase"]: (row["anchor_count"], row["anchor_docs"], row["text_docs"], row["keyphraseness"])
        for row in tables["phrases"]
    } == {
        phrase: (
            expected.anchor_count[phrase],
            len(expected.linking[phrase]),
            len(expected.containing[phrase]),
            expected.compute_keyphraseness(phrase),
        )
        for phrase in expected.phrases
    }
    assert {row["word"]: (row["docs"], row["pre_anchor"], row["post_anchor"]) for row in tables["words"]} == {
        word: (len(docs), expected.compute_pre_anchor(word), expected.compute_post_anchor(word))
        for word, docs in expected.with_word.items()
    }

    names = {row["phrase_id"]: row["phrase"] for row in tables["phrases"]}
    pairs = [(names[row["x"]], names[row["y"]]) for row in tables["pairs"]]
    assert len(pairs) == manifest.counts["pairs"] > 20
    assert sorted(pairs) == sorted(
        (x, y) for x in expected.candidates for y in expected.find_cooccurring(x, names.values())
    )
    for (x, y), row in zip(pairs, tables["pairs"], strict=True):
        assert row["docs"] == len(expected.find_shared_articles(x, y))
        assert row["anchor_docs"] / row["docs"] == expected.compute_pair_keyphraseness(x, y)
        assert (row["llr_anchor"], row["llr_plain"]) == pytest.approx(expected.compute_llrs(x, y), abs=1e-5)

    assert {
        (names[row["phrase_id"]], row["title"]): row["count"] for row in tables["targets"] if row["count"]
    } == Counter(
        (get_key(article.text[start:end]), target) for article in articles for start, end, target in article.links
    )

    page_ids = {article.title: article.page_id for article in articles}
    edges = {(article.page_id, page_ids.get(link[2])) for article in articles for link in article.links}
    expected_edges = sorted((source, target) for source, target in edges if target not in (None, source))
    assert [tuple(row.values()) for row in tables["links"]] == expected_edges
    assert manifest.counts["link_graph_edges"] == len(expected_edges) > 20


def test_redirects_are_followed_and_special_pages_are_classified(build, read_tables, tmp_path):
    pages = [
        '<page><title>空</title><ns>0</ns><id>1</id><revision><id>70</id><text bytes="0" /></revision></page>',
        format_page(2, "東京都", "[[江戸]]、[[首都|都]]、[[輪]]、[[未作成]]、[[案内]]、[[中央区]]"),
        format_page(3, "首都", "#転送 [[江戸]]"),
        format_page(4, "江戸", "＃リダイレクト[[東京都#歴史]]"),
        format_page(5, "輪", "#REDIRECT [[環]]"),
        format_page(6, "環", "#redirect [[輪]]"),
        format_page(7, "案内", "#REDIRECT [[Wikipedia:案内]]"),
        format_page(8, "Template:箱", "[[猫]]", namespace=10),
        format_page(9, "中央区", "{{aimai}}"),
        "<page><title>Category:旧式</title><id>10</id><revision><text>[[犬]]</text></revision></page>",
        "<page><title>履歴</title><id>11</id><revision><text>旧</text></revision><revision><text>新</text>"
        "<content><text>別枠</text></content></revision></page>",
    ]
    (tmp_path / "jawiki-20261201-pages-articles.xml").write_bytes(format_dump(pages))
    manifest = build([tmp_path], tmp_path / "stats")
    tables = read_tables(tmp_path / "stats")

    texts = {row["page_id"]: row["text"] for row in tables["articles"]}
    assert (list(texts), texts[1], texts[11]) == ([1, 2, 9, 11], "", "新")
    names = {row["phrase_id"]: row["phrase"] for row in tables["phrases"]}
    assert {
        (names[row["phrase_id"]], row["title"], row["page_id"], row["disambiguation"])
        for row in tables["targets"]
        if row["count"]
    } == {
        ("江戸", "東京都", 2, False),
        ("都", "東京都", 2, False),
        ("未作成", "未作成", None, False),
        ("中央区", "中央区", 9, True),
    }
    assert {"首都", "輪", "空"} <= set(names.values())
    assert tables["pairs"] == []
    assert tables["links"] == [{"source_id": 2, "target_id": 9}]
    assert {row["title"] for row in tables["targets"] if not row["exists"]} == {"未作成"}
    counts = manifest.counts
    assert (counts["pages"], counts["redirects"], counts["dead_redirects"], counts["skipped_other_namespaces"]) == (
        11,
        5,
        3,
        2,
    )
    assert (manifest.dump_date, manifest.complete) == ("2026-12-01", True)
    assert read_manifest(tmp_path / "stats") == manifest


def test_one_article_without_links_gives_tables(build, read_tables, tmp_path):
    (tmp_path / "one.xml").write_bytes(format_dump([format_page(1, "猫", "")]))
    build([tmp_path / "one.xml"], tmp_path / "stats")
    tables = read_tables(tmp_path / "stats")
    assert [row["phrase"] for row in tables["phrases"]] == ["猫"]
    assert tables["words"] == tables["links"] == []


@pytest.mark.parametrize("name", SCHEMAS)
def test_pandas_and_duckdb_read_a_table_as_it_is(toy_stats, name):
    frame = pd.read_parquet(toy_stats / name)
    assert list(frame.columns) == SCHEMAS[name].names
    assert len(duckdb.read_parquet(f"{toy_stats / name}/*.parquet").fetchall()) == len(frame) > 0
