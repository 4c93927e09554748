import bz2
import gzip
import json

import pytest

from extractor import Extractor
from extractor.dump.partitions import read_dump
from extractor.site import JAPANESE_WIKIPEDIA
from tests.conftest import TOY_DUMP
from tests.dumps import compress_streams, format_dump, format_header, format_page

GLOSSARY = "東京駅\t東京駅\n富士山\t富士山\n"


@pytest.fixture
def run_suggest(run_command, toy_model, tmp_path):
    """Link only the two phrases of the glossary, unless `uses_model` is set."""
    (tmp_path / "glossary.tsv").write_text(GLOSSARY, encoding="utf-8")

    def run(*arguments, uses_model=False, fails=False):
        options = [] if uses_model else ["--threshold=1", "--glossary=glossary.tsv"]
        result = run_command("suggest", "--model", toy_model, "--jobs=1", *options, *arguments, fails=fails)
        return result.stderr if fails else [json.loads(line) for line in result.stdout.splitlines()]

    return run


@pytest.fixture
def write_dump(tmp_path):
    def write(wikitext_by_title):
        pages = [format_page(index, *page) for index, page in enumerate(wikitext_by_title.items(), 1)]
        (tmp_path / "dump.xml").write_bytes(format_dump(pages))
        return "dump.xml"

    return write


def get_links(records):
    return {(record["title"], link["link_target"]) for record in records for link in record["links"]}


def test_fields_are_those_of_add_a_link(run_suggest, write_dump):
    wikitext = "{{箱|東京駅}}𠮷<ref>東京駅</ref><!-- -->旅の[[話]]。今日の朝早くに、私は東京駅から'''富士山'''へ行く。"
    [record] = run_suggest(write_dump({"旅": wikitext}))
    assert (record["title"], record["page_id"], record["revision_id"]) == ("旅", 1, 9001)
    assert record["links"] == [
        {
            "link_text": "東京駅",
            "link_target": "東京駅",
            "score": 1.0,
            "wikitext_offset": wikitext.index("東京駅から"),
            "match_index": 0,
            "link_index": 0,
            "context_before": "今日の朝早くに、私は",
            "context_after": "から",
            "url": "https://ja.wikipedia.org/wiki/%E6%9D%B1%E4%BA%AC%E9%A7%85",
        },
        record["links"][1] | {"wikitext_offset": wikitext.index("富士山"), "link_index": 1, "context_before": ""},
    ]


def test_match_index_counts_earlier_top_level_matches(run_suggest, write_dump):
    wikitext = "<!-- wikianchor:off -->東京駅、''東京駅''<!-- wikianchor:on -->\n== 東京駅 ==\n東京駅と東京駅。"
    [record] = run_suggest(write_dump({"旅": wikitext}), "--every-mention")
    assert [link["match_index"] for link in record["links"]] == [1, 2]


def test_pages_that_take_no_link_are_omitted(run_suggest, tmp_path):
    pages = [
        format_page(1, "旅", "東京駅へ行く。"),
        format_page(2, "東京駅", "東京駅は駅だ。"),
        format_page(3, "拒否", "{{nobots}}東京駅へ行く。"),
        format_page(4, "転送", "#REDIRECT [[旅]]\n東京駅へ行く。"),
        format_page(5, "駅 (曖昧さ回避)", "東京駅へ行く。{{aimai}}"),
        format_page(6, "Help:旅", "東京駅へ行く。", namespace=12),
        format_page(7, "済み", "東京駅へ行く。{{箱|[[東京駅]]}}"),
        format_page(8, "空", ""),
    ]
    (tmp_path / "dump.xml.gz").write_bytes(gzip.compress(format_dump(pages)))
    assert get_links(run_suggest("dump.xml.gz")) == {("旅", "東京駅")}


def test_to_and_max_suggestions_select_links(run_suggest, write_dump):
    dump = write_dump({"甲": "東京駅と富士山。", "乙": "東京駅。"})
    assert get_links(run_suggest(dump, "--to", "富士山")) == {("甲", "富士山")}
    assert [len(record["links"]) for record in run_suggest(dump, "--max-suggestions=1")] == [1, 1]
    assert "no page with the title '無い頁'" in run_suggest(dump, "--to", "無い頁", fails=True)


def test_orphans_are_suggested_where_their_title_occurs(run_suggest, write_dump, toy_model):
    extractor = Extractor.load(toy_model)
    titles = extractor.model.knowledge_base.targets.titles.to_list()
    orphan = next(
        t for t in titles if t.isalpha() and extractor.find_target(t).page_id and not extractor.count_inbound_links(t)
    )
    dump = write_dump({"旅": f"「{orphan}」と東京駅の話。"})
    assert extractor.count_inbound_links("東京駅")
    assert get_links(run_suggest(dump, "--orphans", uses_model=True)) == {("旅", orphan)}
    assert get_links(run_suggest(dump, "--to", orphan, uses_model=True)) == {("旅", orphan)}


def test_underlinked_first(run_suggest, write_dump):
    text = "東京駅へ行く。"
    dump = write_dump({"密": f"[[甲]][[乙]]、{text}", "短": text, "長": text * 20, "疎": f"[[甲]]、{text * 20}"})
    assert [record["title"] for record in run_suggest(dump)] == ["密", "短", "長", "疎"]
    assert [record["title"] for record in run_suggest(dump, "--underlinked-first")] == ["長", "疎", "短", "密"]


def test_processes_and_dump_parts_give_the_same_output(run_suggest, tmp_path):
    pages = [format_page(index, f"頁{index}", "東京駅へ行く。") for index in range(1, 301)]
    (tmp_path / "parts").mkdir()
    for name, part in (("a", pages[:150]), ("b", pages[150:])):
        (tmp_path / "parts" / f"{name}.xml.bz2").write_bytes(b"".join(compress_streams(part, 40)))
    (tmp_path / "dump.xml").write_bytes(format_dump(pages))
    records = run_suggest("parts", "--jobs=2")
    assert len(records) == 300
    assert records == run_suggest("dump.xml")


def test_offsets_index_the_wikitext(run_suggest):
    wikitexts = {page.title: page.wikitext for page in read_dump([TOY_DUMP], JAPANESE_WIKIPEDIA)}
    records = run_suggest(TOY_DUMP, "--threshold=0", uses_model=True)
    assert records
    for record in records:
        for link in record["links"]:
            start = link["wikitext_offset"] - len(link["context_before"])
            assert wikitexts[record["title"]].startswith(
                link["context_before"] + link["link_text"] + link["context_after"], start
            )
            assert link["link_target"] != record["title"]


def test_truncated_dump_leaves_the_previous_output(run_suggest, tmp_path):
    (tmp_path / "dump.xml.bz2").write_bytes(bz2.compress(format_dump([format_page(1, "旅", "東京駅。")])[:-13]))
    (tmp_path / "out.jsonl").write_text("previous")
    assert "dump.xml.bz2" in run_suggest("dump.xml.bz2", "--out=out.jsonl", fails=True)
    assert (tmp_path / "out.jsonl").read_text() == "previous"


def test_output_may_not_replace_the_dump(run_suggest, write_dump, tmp_path):
    dump = write_dump({"旅": "東京駅。"})
    run_suggest(dump, "--out", dump, fails=True)
    assert (tmp_path / dump).read_bytes().startswith(b"<mediawiki")


def test_dump_of_another_wiki_is_refused(run_suggest, tmp_path):
    header = format_header("team", "ja", "https://wiki.example.org/wiki/Main")
    (tmp_path / "dump.xml").write_bytes(format_dump([format_page(1, "旅", "東京駅。")], header))
    assert "is a dump of team" in run_suggest("dump.xml", fails=True)


def test_site_directory(run_suggest, tmp_path, read_tree):
    site, source = tmp_path / "site", "---\ntitle: 旅の話\n---\n`東京駅`\r\n\r\n朝、東京駅へ[行く](a)。"
    (site / "posts").mkdir(parents=True)
    (site / "posts" / "a.md").write_bytes(source.encode())
    (site / "skipped.md").write_text("東京駅。", encoding="utf-8")
    (site / "sitemap.xml").write_text("<urlset/>")
    files = read_tree(site, with_records=True)
    [record] = run_suggest(site, "--exclude=skipped.md")
    [link] = record["links"]
    assert (record["title"], record["path"], record["revision_id"]) == ("旅の話", "posts/a.md", None)
    assert (link["wikitext_offset"], link["match_index"]) == (source.index("東京駅へ"), 0)
    assert (link["context_before"], link["context_after"]) == ("朝、", "へ")
    assert read_tree(site, with_records=True) == files
