import pytest

from extractor import Extractor
from extractor.anchor import Anchor
from extractor.formats import link_document
from extractor.linking.options import LinkOptions
from extractor.site import JAPANESE_WIKIPEDIA

TITLES = {
    "東京大学": "東京大学",
    "東京": "東京都",
    "大学": "大学",
    "京都": "京都市",
    "AT&T": "AT&T",
    "水星": '水星 (惑星) "?" \'',
    "=LOVE": "=LOVE",
    "New York": "ニューヨーク",
    "Node.js": "Node.js",
    **{name: name for name in ["フランス領", "フランス", "ドイツ", "France", "Germany"]},
}
COUNTRIES = ["フランス", "ドイツ", "イタリア", "スペイン", "インド", "インドネシア"]


class SubstringExtractor:
    """Links each phrase of TITLES wherever the query allows, word boundary or not.

    A real model would hide a missing mask whenever it passes over a phrase for a reason of its own.
    """

    site = JAPANESE_WIKIPEDIA
    pages = ()

    def has_phrase(self, phrase):
        return phrase in TITLES

    def extract_many(self, queries, *, options):
        return [self._extract_anchors(query, options) for query in queries]

    def _extract_anchors(self, query, options):
        anchors, position = [], 0
        linked_titles = {TITLES.get(title, title) for title in [*query.linked, query.title]}
        while position < len(query.text):
            phrase = next((phrase for phrase in TITLES if query.text.startswith(phrase, position)), " ")
            start, position, title = position, position + len(phrase), TITLES.get(phrase)
            if title in linked_titles or any(
                start < last and first < position for first, last in [*query.excluded, *query.linked_spans]
            ):
                continue
            if title and (options.every_mention or all(anchor.title != title for anchor in anchors)):
                anchors.append(Anchor(start, position, phrase, len(phrase) / 10, title, 1, self.site.build_url(title)))
        return anchors


@pytest.fixture(scope="session")
def extractor():
    return SubstringExtractor()


@pytest.fixture(scope="session")
def link_every_mention(extractor):
    options = LinkOptions(every_mention=True)
    return lambda source, input_format: link_document(extractor, source, input_format, options=options)


@pytest.fixture(scope="session")
def link_with_model(toy_model):
    """Link with the real extractor. Only the glossary's phrases reach its threshold."""
    extractor = Extractor.load(toy_model)

    def link(source, input_format, *, options=None, **keywords):
        defaults = {"threshold": 1, "glossary": {name: name for name in COUNTRIES}}
        return link_document(
            extractor, source, input_format, options=LinkOptions(**defaults | (options or {})), **keywords
        )

    return link
