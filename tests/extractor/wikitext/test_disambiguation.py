import bz2
from collections import Counter
from xml.etree import ElementTree

import pytest

from extractor.site import read_site
from extractor.wikitext import find_disambiguation_templates, parse, read_template_page, resembles_disambiguation

SITE = read_site(settings={"language": "de", "article_url": "https://example.org/$1"})


def test_parse_lists_top_level_templates():
    wikitext = "{{Vorlage:Begriffs_Liste|a}}{{z<!-- -->}}{{Z}}{{box|{{inner}}}}{{#if:a|b}}<!--{{comment}}-->"
    assert parse(wikitext, SITE).templates == ["begriffs liste", "box", "z"]


@pytest.mark.parametrize(
    ("title", "wikitext", "expected"),
    [
        ("Bank (Begriffsklärung)", "Text", True),
        ("Bank", "'''Bank''':\n* [[Bank (Möbel)|Sitz]]\n* die [[Kreditinstitut|Bank]]\n* [[Ufer]]", True),
        ("Bank", "Eine Bank.\n* [[Geld]]\n* [[Zins]]", False),
        ("Bank", "Eine lange Einleitung. " * 30 + "\n* [[Bank A]]\n* [[Bank B]]", False),
        ("1990", "* [[Wahl 1990]]\n* [[WM 1990]]", False),
    ],
)
def test_resembles_disambiguation(title, wikitext, expected):
    assert resembles_disambiguation(title, wikitext, parse(wikitext, SITE)) == expected


def test_templates_are_found_through_template_pages():
    pages = {
        "Box": "{|\n| <includeonly>{{#if:{{NAMESPACE}}||__DISAMBIG__}}</includeonly>\n|}",
        "Namensliste": "{{Box|text=" + "lang " * 50 + "}}",
        "NL": "#WEITERLEITUNG [[Vorlage:Namensliste]]",
        "Hinweis": "Siehe auch<noinclude>{{Box}} __DISAMBIG__</noinclude><!-- __DISAMBIG__ -->",
        "Schleife": "#REDIRECT [[Template:Schleife]]",
        "Infobox": "{{#if:{{{liste|}}}|__DISAMBIG__}}",
    }
    template_pages = [read_template_page(f"Vorlage:{name}", wikitext, SITE) for name, wikitext in pages.items()]
    assert find_disambiguation_templates([("infobox", 900, 2)], template_pages, SITE) == {"box", "namensliste", "nl"}


def test_templates_are_found_through_usage():
    names = find_disambiguation_templates([("z", 10, 8), ("stub", 100, 8), ("rare", 2, 2)], [], SITE)
    assert names == {"z"}
    assert parse("{{Z}}", SITE.add_disambiguation_templates(names)).disambiguation


@pytest.mark.parametrize(("name", "expected"), [("kwwiki", {"klerheans", "clerheans"}), ("vepwiki", {"z"})])
def test_real_wikis(shared_data, name, expected):
    dump = bz2.decompress((shared_data / "wikis" / f"{name}-train.xml.bz2").read_bytes())
    site, article_counts, resembling_counts = read_site(dump), Counter(), Counter()
    for element in ElementTree.fromstring(dump).findall("{*}page"):
        wikitext = element.findtext("{*}revision/{*}text")
        page = parse(wikitext, site)
        article_counts.update(page.templates)
        if resembles_disambiguation(element.findtext("{*}title"), wikitext, page):
            resembling_counts.update(page.templates)
    usage = [(name, count, resembling_counts[name]) for name, count in article_counts.items()]
    assert find_disambiguation_templates(usage, [], site) == expected
