import pickle
import subprocess
import sys

import msgspec
import pytest
from msgspec.structs import replace

from extractor.site import JAPANESE_WIKIPEDIA, Site

PRIVATE_WIKI = Site(id="team", name="Team", language="en", article_url="https://wiki.example.org/$1", license="")


@pytest.mark.parametrize(
    ("target", "title"),
    [
        (" 東京__タワー\u3000#歴史", "東京 タワー"),
        ("iPhone", "IPhone"),
        ("ß", "ß"),
        ("თბილისი", "თბილისი"),
        ("ƛ", "ƛ"),
        ("école", "École"),
        ("R&amp;B&#35;節", "R&B"),
        ("R&copy", "R&copy"),
        ("100%", "100%"),
        ("%E7%8C%AB", "猫"),
        (":猫\u200e", "猫"),
        ("Re:ゼロ", "Re:ゼロ"),
        ("か\u3099", "が"),
        *[(f"{prefix}猫", "猫") for prefix in [":ja:", "JA : ", "w:ja:", "ja:ja:"]],
        *[(target, None) for target in ["", "#節", "Category:猫", "利用者 : 甲", "EN:Cat", "a{b", "../a", "あ" * 86]],
        *[(f"{prefix}:a", None) for prefix in ["w", "ja:Help", "imdbcompany", "jstor", "Doom_wiki", "xkcd", "minnan"]],
    ],
)
def test_normalize_title(target, title):
    assert JAPANESE_WIKIPEDIA.normalize_title(target) == title


@pytest.mark.parametrize(
    ("changes", "target", "title"),
    [
        ({"is_case_sensitive": True}, "iPhone_case", "iPhone case"),
        ({"language": "tr"}, "istanbul", "İstanbul"),
        ({}, "It: a novel", "It: a novel"),
        ({}, "カテゴリ:猫", "カテゴリ:猫"),
        ({}, "wikipedia:Cat", None),
        ({"language": "ru"}, "категория:Кошки", None),
        ({"language": "ru"}, "Category:Кошки", None),
        ({"namespaces": (("Team notes", 100),)}, "team_Notes:a", None),
        ({"kind": "directory", "is_case_sensitive": True}, " <a>:  C#_1 ", "<a>: C#_1"),
    ],
)
def test_normalize_title_follows_the_site(changes, target, title):
    assert replace(PRIVATE_WIKI, **changes).normalize_title(target) == title


@pytest.mark.parametrize("word", ["#REDIRECT", "#redirect :", " \n#転送", "＃転送", "#リダイレクト", "＃リダイレクト"])
def test_parse_redirect(word):
    assert JAPANESE_WIKIPEDIA.parse_redirect(f"{word} [[東京_都#節|x]]\n[[Category:a]]") == "東京 都"


@pytest.mark.parametrize("wikitext", ["", "本文 #転送 [[甲]]", "#転送 甲", "#[[甲]]", "#DASKEDYANS [[甲]]"])
def test_parse_redirect_returns_none_for_an_article(wikitext):
    assert JAPANESE_WIKIPEDIA.parse_redirect(wikitext) is None


def test_redirect_to_another_namespace_is_a_redirect():
    assert JAPANESE_WIKIPEDIA.parse_redirect("#転送 [[Help:目次]]") == "Help:目次"


def test_redirect_words_follow_the_language():
    assert replace(PRIVATE_WIKI, language="kw").parse_redirect("#daskedyans [[kath]]") == "Kath"
    assert PRIVATE_WIKI.parse_redirect("#転送 [[Cat]]") is None


@pytest.mark.parametrize("template", ["https://example.org/$1", "http://example.org/w/index.php?title=$1", "/wiki/$1"])
@pytest.mark.parametrize("title", ["猫", "C++", "AT&T", "What?", "A/b c", "100%", 'A "b" (c)'])
def test_parse_url_inverts_build_url(template, title):
    site = replace(PRIVATE_WIKI, article_url=template)
    assert site.parse_url(site.build_url(title)) == title


@pytest.mark.parametrize(
    ("url", "title"),
    [
        ("http://JA.m.wikipedia.org/wiki/new_York?oldid=1#歴史", "New York"),
        ("//ja.wikipedia.org/w/index.php?title=%E7%8C%AB", "猫"),
        ("https://ja.wikipedia.org/w/index.php?title=猫&action=edit", None),
        ("https://ja.wikipedia.org/wiki/Category:猫", None),
        ("https://ja.wikipedia.org.example.org/wiki/猫", None),
        ("https://en.wikipedia.org/wiki/Cat", None),
        ("/wiki/猫", None),
        ("https://[", None),
    ],
)
def test_parse_url(url, title):
    assert JAPANESE_WIKIPEDIA.parse_url(url) == title


def test_site_is_hashable_and_serializable():
    site = JAPANESE_WIKIPEDIA.add_disambiguation_templates(["z"])
    site.normalize_title("a:b")  # fills the cached properties
    assert {pickle.loads(pickle.dumps(site)), msgspec.json.decode(msgspec.json.encode(site), type=Site)} == {site}
    assert " ".join(msgspec.to_builtins(site)) == (
        "id name language article_url license kind case_sensitive namespaces interwiki_prefixes language_prefixes "
        "local_prefixes redirect_words behavior_switches url_schemes link_trail inline_templates "
        "disambiguation_templates excluded_sections layout"
    )


def test_is_same_site_compares_the_url():
    assert PRIVATE_WIKI.is_same_site(replace(PRIVATE_WIKI, article_url="http://wiki.example.org/$1", license="CC0"))
    assert not PRIVATE_WIKI.is_same_site(replace(PRIVATE_WIKI, article_url="https://other.example.org/$1"))


def test_site_does_not_import_numba():
    code = "import sys, extractor.site; extractor.site.read_site(); sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
