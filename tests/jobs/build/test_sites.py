"""Builds of wikis other than Japanese Wikipedia, and of a partial dump with a title list."""

import bz2
import json

import pytest

from extractor import WikianchorError
from extractor.stats.manifest import Settings, read_manifest
from jobs.build.config import BuildSettings
from tests.conftest import TOY_DUMP
from tests.dumps import format_dump, format_header, format_page

GERMAN_HEADER = format_header(
    "hauswiki", "de", "https://haus.example/w/Start", namespaces=[(10, "Vorlage"), (14, "Art")]
)


def list_targets(tables):
    phrases = {row["phrase_id"]: row["phrase"] for row in tables["phrases"]}
    return {(phrases[row["phrase_id"]], row["title"]): row for row in tables["targets"]}


def test_the_site_comes_from_the_dump_the_siteinfo_and_the_settings(build, read_tables, tmp_path):
    pages = [
        format_page(1, "Haus", "Die [[tür]]en der [[Bleibe|BLEIBE]]. [[Art:Bau]] [[Sorte:Bau]]"),
        format_page(2, "Tür", "Eine [[Haus]]tür."),
        format_page(3, "Bleibe", "#GEHEZU [[Haus]]"),
    ]
    (tmp_path / "backup.xml").write_bytes(format_dump(pages, GERMAN_HEADER))
    query = {
        "namespacealiases": [{"id": 14, "alias": "Sorte"}],
        "magicwords": [{"name": "redirect", "aliases": ["#GEHEZU"]}],
    }
    (tmp_path / "siteinfo.json").write_text(json.dumps({"query": query}))
    options = {"siteinfo": tmp_path / "siteinfo.json", "settings": BuildSettings(site={"license": "CC0"})}

    manifest = build([tmp_path / "backup.xml"], tmp_path / "stats", **options)

    tables = read_tables(tmp_path / "stats")
    linked = {key for key, row in list_targets(tables).items() if row["count"]}
    assert linked == {("türen", "Tür"), ("bleibe", "Haus"), ("haustür", "Haus")}
    assert [tuple(row.values()) for row in tables["links"]] == [(1, 2), (2, 1)]
    assert {row["word"] for row in tables["words"] if row["pre_anchor_docs"]} == {"die", "der", "eine"}
    assert (manifest.site.build_url("Haus"), manifest.license) == ("https://haus.example/w/Haus", "CC0")
    assert (manifest.complete, manifest.settings) == (True, Settings(1, 3))
    assert read_manifest(tmp_path / "stats") == manifest


def test_a_disambiguation_template_is_found_by_evidence_in_reused_rows_too(build, read_tables, tmp_path):
    pages = [format_page(1, "Bank", "{{Mehrdeutig}} Siehe [[Ufer]]."), format_page(2, "Ufer", "Eine [[Bank]].")]
    for template, expected in [("__DISAMBIG__", True), ("Hinweis", False)]:
        template_page = format_page(3, "Vorlage:Mehrdeutig", template, namespace=10)
        (tmp_path / "backup.xml").write_bytes(format_dump([*pages, template_page], GERMAN_HEADER))
        manifest = build([tmp_path / "backup.xml"], tmp_path / "stats", reuse=None if expected else f"{tmp_path}/stats")
        tables = read_tables(tmp_path / "stats")
        assert [row["disambiguation"] for row in tables["articles"]] == [expected, False]
        assert list_targets(tables)["bank", "Bank"]["disambiguation"] == expected
        assert ("mehrdeutig" in map(str.lower, manifest.site.disambiguation_templates)) == expected
    assert manifest.counts["reused_articles"] == 2


def test_listed_titles_exist_and_become_phrases(build, read_tables, tmp_path):
    pages = [format_page(1, "猫", "[[犬]]と[[江戸]]と[[未作成]]と鉄道。"), format_page(2, "江戸", "#転送 [[東京]]")]
    (tmp_path / "part.xml").write_bytes(format_dump(pages))
    (tmp_path / "index.txt.bz2").write_bytes(bz2.compress("9:1:猫\n9:2:江戸\n9:3:犬\n9:4:Template:箱\n".encode()))
    (tmp_path / "titles.txt").write_text("東京\n鉄道\n犬\n", "utf-8")
    titles = [str(tmp_path / "index.txt.bz2"), str(tmp_path / "titles.txt")]

    manifest = build([tmp_path / "part.xml"], tmp_path / "stats", titles=titles)

    tables = read_tables(tmp_path / "stats")
    assert {key: (row["exists"], row["page_id"], row["is_title"]) for key, row in list_targets(tables).items()} == {
        ("猫", "猫"): (True, 1, True),
        ("犬", "犬"): (True, None, True),
        ("江戸", "東京"): (True, None, False),
        ("東京", "東京"): (True, None, True),
        ("鉄道", "鉄道"): (True, None, True),
        ("未作成", "未作成"): (False, None, False),
    }
    assert [row["text_docs"] for row in tables["phrases"] if row["phrase"] == "鉄道"] == [1]
    assert (manifest.has_title_list, manifest.complete, manifest.counts["listed_titles"]) == (True, False, 3)


def test_an_invalid_title_list_fails_before_the_dump_is_parsed(build, tmp_path):
    (tmp_path / "titles.txt").write_bytes("東京".encode("cp932"))
    lines = []
    with pytest.raises(WikianchorError, match=r"titles\.txt is not UTF-8"):
        build([TOY_DUMP], tmp_path / "stats", titles=[str(tmp_path / "titles.txt")], report=lines.append)
    assert (lines, [path.name for path in tmp_path.iterdir()]) == (["titles: started"], ["titles.txt"])


def test_a_multi_part_dump_is_complete_unless_its_checksum_list_has_another_part(build, tmp_path):
    names = [f"jawiki-20261201-pages-articles{number}.xml-p{number}p{number}.bz2" for number in (1, 2, 3)]
    for page_id, name in enumerate(names[:2], 1):
        (tmp_path / name).write_bytes(bz2.compress(format_dump([format_page(page_id, f"記事{page_id}", "本文")])))
    assert build([tmp_path], tmp_path / "stats").complete
    (tmp_path / "dumpstatus.json").write_text(json.dumps({"files": dict.fromkeys(names)}))
    assert not build([tmp_path], tmp_path / "stats").complete
