import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from extractor.site import JAPANESE_WIKIPEDIA, Site
from extractor.wikitext import map_source, normalize_title, parse, redirect_target

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


def get_links(page):
    spans = zip(page.link_starts, page.link_ends, page.link_targets, strict=True)
    return [[page.text[start:end], target] for start, end, target in spans]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_shared_cases(case, line_end):
    page = parse(case["wikitext"].replace("\n", line_end))
    assert (page.text, get_links(page)) == (case["text"], case["links"])


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("", ""),
        ("== 歴史 == <!-- 注 -->\n本文\n=と書く", "本文\n=と書く"),
        ("* 甲\n#: 乙\n; 丙\n----\n丁", "甲\n乙\n丙\n丁"),
        ("甲\n\n\n\n乙 \t 丙<br />丁", "甲\n\n乙 丙\n丁"),
        ("'''''甲'''''の''''乙'''とit's", "甲の'乙とit's"),
        ("&#x20BB7;&#26481;&nbsp;&Eacute;&eacute;&zz;&#0;&#xD800;", "𠮷東 Éé&zz;&#0;&#xD800;"),
        ("__NOTOC__甲__目次__a__b__", "甲a__b__"),
        ("[https://example.org/a 公式''頁'']と[//example.org]と[注]", "公式頁とと[注]"),
        ("[[File:a.jpg|[http://example.org 出典]]]後", "後"),
        ("前[[ category : 猫 ]][[IMAGE:a.png]][[zh-yue:貓]]後", "前後"),
        ("甲<REF group=注>乙</Ref >丙<ref>丁", "甲丙丁"),
        ("<ruby>漢<rp>(<rt>かん<rp>)</ruby>字", "漢字"),
        ("前<table><tr><td><table><td>甲</table>乙</table>後", "前\n後"),
        ("前\n:{|\n|甲\n|}\n後", "前\n後"),
        ("{{表の頭}}\n|-\n|[[甲]]\n!乙\n|}\n後", "後"),
        ("{| class=a\n|甲\n{{表の終}}\n後", "後"),
        ("集合{|x|}と{|", "集合{|x|}と{|"),
        ("{{箱\n|甲=乙\n|}}後", "後"),
        ("{{箱|<nowiki>}}</nowiki><!-- }} --><math>{{</math>}}後", "後"),
        ("{{{1|甲}}}{{箱|{{{2}}}}}後", "後"),
        ("1<2かつa<未知>b<!-- 閉じない", "1<2かつa<未知>b"),
        ("<nowiki>&lt;''</nowiki>", "<''"),
        ("{{Lang-en-short|cat}}と{{ LANG | fr | 2=a=b }}", "catとa=b"),
        ("{{読み仮名_ruby不使用|'''鰆'''|さわら}}{{読み仮名|鯖}}", "鰆（さわら）鯖"),
        ("{{ruby|{{lang|zh|北京}}|ペキン}}{{!}}{{formatnum:1200}}", "北京|1200"),
        ("\ufeff== 歴史 ==\n<!-- a --><!-- b\n -->== 地理 ==\n<!-- c -->* 甲", "甲"),
        ("甲<youtube w=1>乙</YouTube>丙<my-ext a='丁'/><動画>戊</動画>己", "甲丙己"),
        ("List<T>と<http://a.example/>と</x>", "List<T>と<http://a.example/>と</x>"),
        ("甲<pre>乙\n\n丙", "甲"),
        ("[bitcoin:1 甲][MATRIX:u/a 乙][worldwind://a 丙][file:///a 丁][注:戊 己]", "甲乙丙丁[注:戊 己]"),
        ("[{{NDLDC|1 2}} 甲][{{SERVER}}/a 乙][{{IPA|a}}]", "甲乙[a]"),
        ("{{lang|en|text=cat}}{{lang-en|text=dog}}{{Template:Lang|en|italic=no|ox}}{{subst:lang|en|a}}", "catdogoxa"),
        ("{{convert|10|m|ft|0}}、{{cvt|1|to|2|km|mi}}、{{convert|1|-|2|m}}", "10 m、1 to 2 km、1–2 m"),
        ("{{convert|5|ft|6|in|m}}、{{convert|10|km|0|abbr=on}}", "5 ft 6 in、10 km"),
        ("{{val|1.2|0.1|ul=m|up=s}}、{{val|3}}", "1.2±0.1 m/s、3"),
        ("前\n{{{!}} class=a\n{{!}}-\n{{!}} 甲\n{{!}}}\n後", "前\n後"),
        ("＿＿目次非表示＿＿甲＿乙__カテゴリ非表示__", "甲＿乙"),
        ("{{col|* 甲\n* 乙|\n* 丙}}", "甲\n乙\n丙"),
    ],
)
def test_text(wikitext, text):
    assert parse(wikitext).text == text


@pytest.mark.parametrize(
    ("wikitext", "text", "links"),
    [
        ("[[apple]]sと[[:猫]]", "applesと猫", [["apples", "Apple"], ["猫", "猫"]]),
        ("a[[猫| ''ねこ'' ]]B", "a ねこ B", [["ねこ", "猫"]]),
        ("[[猫|{{箱}}]][[犬|]]", "犬", [["犬", "犬"]]),
        ("[[#節|上]][[:en:Cat|英]][[wikt:猫|辞]][[Help:目次|助]][[:Category:猫|類]]", "上英辞助類", []),
        ("[[{{年}}年|今年]]", "今年", []),
        ("[[甲|乙[[丙]]丁]]", "乙丙丁", [["丙", "丙"]]),
        ("{{仮リンク|橋|en|Bridge|label=はし}}", "はし", [["はし", "橋"]]),
        ("{{要出典範囲|[[猫|ねこ]]だ|date=2020年1月}}", "ねこだ", [["ねこ", "猫"]]),
        ("𠮷[[%E7%8C%AB|ねこ]]", "𠮷ねこ", [["ねこ", "猫"]]),
        ("[[水星 (惑星)|]][[:火星（惑星）|]]", "水星火星", [["水星", "水星 (惑星)"], ["火星", "火星（惑星）"]]),
        ("[[Paris, Texas|]]と[[Help:目次 (a)|]]", "Parisと目次", [["Paris", "Paris, Texas"]]),
        ("[[猫{{!}}ねこ]]", "ねこ", [["ねこ", "猫"]]),
        ("[[:ja:猫|ねこ]][[jstor:1|論文]]", "ねこ論文", [["ねこ", "猫"]]),
        ("[[a%20%C3%A9%F0%A0%AE%B7]][[5%]]", "a é𠮷5%", [["a é𠮷", "A é𠮷"], ["5%", "5%"]]),
        ("[[Wikipedia:索引 あ|索引]][[git:a|b]]", "索引b", []),
        ("[注 [[猫]]]", "[注 猫]", [["猫", "猫"]]),
        ("{{Nihongo|[[猫]]|ねこ}}", "猫（ねこ）", [["猫", "猫"]]),
        ("[[閉じない [[猫]]", "[[閉じない 猫", [["猫", "猫"]]),
    ],
)
def test_links(wikitext, text, links):
    page = parse(wikitext)
    assert (page.text, get_links(page)) == (text, links)


@pytest.mark.parametrize(
    "mark",
    [
        "{{aimai}}",
        "{{Aimai|a}}",
        "{{曖昧さ回避}}",
        "{{人名の曖昧さ回避}}",
        "__DISAMBIG__",
        "{{Template:Aimai}}",
        "{{ テンプレート : aimai }}",
    ],
)
def test_disambiguation_marks(mark):
    assert parse(f"* [[甲]]\n{mark}").disambiguation
    assert not parse(f"<!--{mark}--><nowiki>{mark}</nowiki>{{{{要曖昧さ回避}}}}").disambiguation


def test_source_map_marks_linkable_characters():
    source = "甲&amp;{{lang|en|a}}<code>b</code>[http://c.example d][[Help:e|f]][[乙]]\n g\n{{箱|[[丙]]}}"
    page = map_source(source)
    assert page.text == "甲&abdf乙\ng"
    spans = zip(page.source_offsets, page.source_lengths, strict=True)
    assert [source[offset : offset + length] for offset, length in spans if length] == ["甲", "&amp;", "乙", "\n"]
    assert page.linked_titles == {"乙", "丙"}


@given(st.text("aZａ1 _%#:.-!'あ漢한éǅßÿдЀ\u3000\u3099\u0301\uf91d𠮷", min_size=1, max_size=8), st.booleans())
def test_link_targets_equal_normalized_titles(target, is_case_sensitive):
    site = replace(JAPANESE_WIKIPEDIA, is_case_sensitive=is_case_sensitive)
    title = site.normalize_title(target)
    assert parse(f"[[{target}|x]]", site).link_targets == ([title] if title else [])


def test_title_functions_default_to_japanese_wikipedia():
    assert (normalize_title("new_York"), redirect_target("#転送 [[猫]]")) == ("New York", "猫")


@pytest.mark.parametrize(
    ("language", "changes", "wikitext", "text", "links"),
    [
        ("de", {}, "[[Haus]]tür, [[Haus]]Boot", "Haustür, HausBoot", [["Haustür", "Haus"], ["Haus", "Haus"]]),
        ("de", {"link_trail": "a-z"}, "[[Haus]]tür", "Haustür", [["Haust", "Haus"]]),
        ("ru", {}, "[[кот]]ы[[категория:Коты]]", "коты", [["коты", "Кот"]]),
        ("hi", {}, "[[भारत]]ीय", "भारतीय", [["भारतीय", "भारत"]]),
        ("en", {}, "[[Web]]を[[Web]]网[[Web]]ไทย", "WebをWeb网Webไทย", [["Web", "Web"]] * 3),
        ("ko", {}, "[[서울]]은", "서울은", [["서울", "서울"]]),
        ("zh", {}, "[[中]]abc", "中abc", [["中", "中"]]),
        ("kw", {"kind": "wikimedia"}, "a[[Klass:B]][[Class:B]][[restren:c.jpg|[[D]]]][[cy:E]][[ja:F]]", "a", []),
        ("en", {"is_case_sensitive": True}, "[[iPad]] [[éa_b]]", "iPad éa_b", [["iPad", "iPad"], ["éa_b", "éa b"]]),
        ("en", {}, "a{{仮リンク|橋|en|Bridge}}{{by|1}}{{lang|fr|b}}", "ab", []),
        ("en", {"inline_templates": (("Term", "name"), ("lang", "1"))}, "{{term|name=a}}{{lang|b|c}}", "ab", []),
        ("en", {"behavior_switches": ("__NO_ADS__",), "url_schemes": ("skype",)}, "__NO_ADS__[skype:a b]", "b", []),
    ],
)
def test_parse_follows_the_site(language, changes, wikitext, text, links):
    page = parse(wikitext, Site(id="a", name="A", language=language, article_url="/wiki/$1", license="", **changes))
    assert (page.text, get_links(page)) == (text, links)
