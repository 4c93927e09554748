import bz2
import gzip
import json

import pytest

from extractor.errors import WikianchorError
from extractor.site import JAPANESE_WIKIPEDIA, read_site


def format_header(base="https://wiki.example.org/wiki/Hauptseite", language="de", dbname="team", case="first-letter"):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{language}"><siteinfo>'
        f"<sitename>Team</sitename><dbname>{dbname}</dbname><base>{base}</base><case>{case}</case>"
        '<namespaces><namespace key="0" /><namespace key="100">Rezept</namespace></namespaces></siteinfo>'
        "<page><title>cut off"
    ).encode()


def create_siteinfo(version):
    name, alias, true = ("*", "*", "") if version == 1 else ("name", "alias", True)
    general = {
        "wikiid": "team-mw_",
        "sitename": "Team",
        "lang": "de",
        "server": "//team.example.org",
        "articlepath": "/seite/$1",
        "case": "first-letter",
        "linktrail": "/^([a-z\\x{00E4}]+)(.*)$/sDu",
    }
    query = {
        "general": general,
        "namespaces": {"0": {"id": 0, name: ""}, "102": {"id": 102, name: "Menü", "canonical": "Menu"}},
        "namespacealiases": [{"id": 6, alias: "Foto"}],
        "magicwords": [{"name": "redirect", "aliases": ["#SIEHE"]}, {"name": "notoc", "aliases": ["__KEIN_INHALT__"]}],
        "interwikimap": [
            {"prefix": "tracker"},
            {"prefix": "fr", "language": "français"},
            {"prefix": "team", "localinterwiki": true},
        ],
        "protocols": ["skype:", "https://"],
        "rightsinfo": {"url": "//example.org/cc0", "text": "CC0"},
    }
    return json.dumps({"batchcomplete": true, "query": query}, ensure_ascii=False)


@pytest.mark.parametrize(
    "header",
    [
        b"",
        b'<mediawiki xml:lang="en"><page>',
        b"<mediawiki><siteinfo><dbname>jawiki</dbname></siteinfo>",
        b'<mediawiki xml:lang="ja"><siteinfo><base>http://ja.wikipedia.org/wiki/Main</base></siteinfo>',
    ],
)
def test_default_is_japanese_wikipedia(header):
    assert read_site(header) == JAPANESE_WIKIPEDIA


@pytest.mark.parametrize(
    ("base", "article_url"),
    [
        ("https://example.org/wiki/Main_Page", "https://example.org/wiki/$1"),
        ("https://example.org/Main_Page", "https://example.org/$1"),
        ("https://example.org/wiki/Project:Home/en", "https://example.org/wiki/$1"),
        ("http://example.org:8080/w/index.php/Main_Page", "http://example.org:8080/w/index.php/$1"),
        ("https://example.org/index.php?title=Main_Page", "https://example.org/index.php?title=$1"),
        ("https://example.org/", "https://example.org/wiki/$1"),
        ("http://de.wikipedia.org/wiki/Wikipedia:Hauptseite", "https://de.wikipedia.org/wiki/$1"),
    ],
)
def test_article_url_is_inferred_from_the_main_page(base, article_url):
    assert read_site(format_header(base)).article_url == article_url


def test_dump_header_of_a_private_wiki():
    site = read_site(format_header(case="case-sensitive"))
    assert (site.id, site.name, site.language, site.is_case_sensitive) == ("team", "Team", "de", True)
    assert [site.get_namespace_id(title) for title in ["rezept:a", "Bild:a", "Image:a", "Andere:a"]] == [100, 6, 6, 0]


@pytest.mark.parametrize(("language", "dbname"), [("ja", "team"), ("ja", "jawiki"), ("en", "enwiki")])
def test_private_wiki_does_not_get_the_license_of_wikipedia(language, dbname):
    site = read_site(format_header(language=language, dbname=dbname))
    assert "CC BY" not in site.license
    assert not site.is_same_site(JAPANESE_WIKIPEDIA)


def test_id_is_a_safe_directory_name():
    assert read_site(format_header(dbname="../a b")).id == "_._a_b"


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("suffix", [".json", ".json.gz"])
def test_siteinfo_overrides_the_dump(tmp_path, version, suffix):
    path, content = tmp_path / f"siteinfo{suffix}", create_siteinfo(version).encode("utf-8-sig")
    path.write_bytes(gzip.compress(content) if suffix.endswith(".gz") else content)
    site = read_site(format_header(), path)
    assert (site.id, site.article_url) == ("team", "https://team.example.org/seite/$1")
    assert site.license == "Team's text is by its editors, under CC0 (https://example.org/cc0)"
    assert [site.get_namespace_id(f"{name}:a") for name in ["Rezept", "Menü", "Menu", "Foto"]] == [100, 102, 102, 6]
    assert [site.normalize_title(f"{prefix}:a") for prefix in ["tracker", "fr", "team"]] == [None, None, "A"]
    assert site.all_language_prefixes == {"fr"}
    assert site.parse_redirect("#siehe [[a]]") == "A"
    assert site.link_trail_pattern.findall("aäö") == ["a", "ä"]
    assert (site.behavior_switches, site.url_schemes) == (("__KEIN_INHALT__",), ("skype",))


def test_settings_override_everything_else(tmp_path):
    (tmp_path / "siteinfo.json").write_text(create_siteinfo(2), encoding="utf-8")
    settings = {"article_url": "https://a.example.org/$1", "license": "Internal", "namespaces": {"Pic": 6}}
    site = read_site(format_header(), tmp_path / "siteinfo.json", settings | {"link_trail": ""})
    assert (site.build_url("A b"), site.license) == ("https://a.example.org/A_b", "Internal")
    assert [site.get_namespace_id(f"{name}:a") for name in ["Pic", "Foto"]] == [6, 6]
    assert not site.link_trail_pattern.search("abc")


def test_settings_describe_a_dump_without_siteinfo():
    site = read_site(b"<mediawiki>", settings={"article_url": "https://example.org/$1", "language": "pt_BR"})
    assert (site.id, site.language, site.kind) == ("example.org", "pt-br", "mediawiki")
    assert "CC BY" not in site.license


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"licence": "a"}, "unknown field `licence`"),
        ({"case_sensitive": "yes"}, "case_sensitive"),
        ({"article_url": "https://example.org/wiki/"}, "article URL"),
        ({"article_url": "javascript:alert($1)"}, "article URL"),
        ({"language": "German language"}, "language"),
        ({"link_trail": "z-a"}, "link_trail"),
        ({"link_trail": "/^([a-z]+)(.*)$/sD"}, "link_trail"),
        ({"inline_templates": {"a": "{1}{1}"}}, "inline_templates"),
    ],
)
def test_invalid_settings(settings, message):
    with pytest.raises(WikianchorError, match=message):
        read_site(format_header(), settings=settings)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<html>", "format=json"),
        ('{"error": {"code": "readapidenied"}}', "missing required field `query`"),
        ('{"query": {"pages": []}}', "no site information"),
        ('{"query": {"general": {"wikiid": "other"}}}', "describes the wiki other, but the dump is of team"),
        (None, "No such file"),
    ],
)
def test_invalid_siteinfo(tmp_path, content, message):
    if content:
        (tmp_path / "siteinfo.json").write_text(content)
    with pytest.raises(WikianchorError, match=message):
        read_site(format_header(), tmp_path / "siteinfo.json")


def test_truncated_dump_header():
    with pytest.raises(WikianchorError, match="truncated"):
        read_site(format_header()[:150])


@pytest.mark.parametrize(
    ("name", "url", "is_wikipedia"),
    [
        ("indieweb", "https://indieweb.org/web_site", False),
        ("mdnja", "https://docs.example.org/wiki/web_site", False),
        ("kwwiki", "https://kw.wikipedia.org/wiki/Web_site", True),
        ("vepwiki", "https://vep.wikipedia.org/wiki/Web_site", True),
        ("ganwiki", "https://gan.wikipedia.org/wiki/Web_site", True),
    ],
)
def test_real_dumps(shared_data, name, url, is_wikipedia):
    with bz2.open(shared_data / "wikis" / f"{name}-train.xml.bz2") as dump:
        site = read_site(dump.read(10_000))
    assert (site.id, site.build_url(site.normalize_title("web site"))) == (name, url)
    assert ("CC BY-SA" in site.license) == is_wikipedia
