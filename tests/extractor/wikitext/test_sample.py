import bz2
from collections import Counter
from xml.etree import ElementTree

import mwparserfromhell

from extractor.wikitext import normalize_title, parse


def test_top_level_links_agree_with_mwparserfromhell(shared_data):
    with bz2.open(next((shared_data / "jawiki-sample").glob("*.xml.bz2"))) as dump:
        pages = [page for page in ElementTree.parse(dump).findall("{*}page") if page.findtext("{*}ns") == "0"]
    expected = missed = 0
    for page in pages[::10]:
        wikitext = page.findtext("{*}revision/{*}text")
        links = mwparserfromhell.parse(wikitext, skip_style_tags=True).filter_wikilinks(recursive=False)
        titles = Counter(filter(None, (normalize_title(str(link.title)) for link in links)))
        expected += titles.total()
        missed += (titles - Counter(parse(wikitext).link_targets)).total()
    assert expected > 10_000
    assert missed / expected < 0.005
