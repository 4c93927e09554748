"""Japanese Wikipedia: the default site, and the site of format-1 tables and models."""

from extractor.site.site import Site

WIKIMEDIA_LICENSE = (
    "{name}'s text is by its editors, under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)"
)

# H, P and PJ are shortcuts to project pages rather than namespaces, but they name no article either.
_NAMESPACE_NAMES = {
    -2: "メディア",
    -1: "特別",
    1: "ノート トーク",
    2: "利用者",
    3: "利用者‐会話 利用者・トーク",
    4: "Wikipedia WP",
    5: "Wikipedia‐ノート Wikipedia・トーク Wikipedia_talk",
    7: "ファイル‐ノート ファイル・トーク 画像‐ノート",
    9: "MediaWiki‐ノート MediaWiki・トーク",
    11: "Template‐ノート テンプレート・トーク",
    12: "ヘルプ H",
    13: "Help‐ノート ヘルプ・トーク",
    15: "Category‐ノート カテゴリ・トーク",
    100: "Portal ポータル P",
    101: "Portal‐ノート Portal・トーク ポータル‐ノート Portal_talk",
    102: "プロジェクト PJ",
    103: "プロジェクト‐ノート プロジェクト・トーク",
    126: "MOS",
    127: "MOS‐ノート",
    710: "TimedText",
    711: "TimedText_talk",
    828: "モジュール Module",
    829: "モジュール‐ノート モジュール・トーク Module_talk",
    1728: "Event",
    1729: "Event_talk",
}

JAPANESE_WIKIPEDIA = Site(
    id="jawiki",
    name="Wikipedia",
    language="ja",
    article_url="https://ja.wikipedia.org/wiki/$1",
    license=WIKIMEDIA_LICENSE.format(name="Wikipedia"),
    kind="wikimedia",
    namespaces=tuple((name, number) for number, names in _NAMESPACE_NAMES.items() for name in names.split()),
    local_prefixes=("ja", "jp", "w:ja"),
)
