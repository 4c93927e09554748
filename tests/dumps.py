"""Small dumps for tests, from given pages or generated from a seed."""

import bz2
import random
from itertools import batched
from typing import NamedTuple
from xml.sax.saxutils import escape

HEADER = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">\n<siteinfo><dbname>jawiki</dbname></siteinfo>\n'
FOOTER = "</mediawiki>\n"
NOUNS = [
    *("東京", "東京大学", "大学", "京都", "東京都", "猫", "犬", "山", "富士山", "川", "鉄道", "新幹線"),
    *("ＮＨＫ", "NHK", "ｶﾞｽ", "ガス", "𠮷田", "2019年", "9年", "New", "York"),
]
SEPARATORS = ["の", "と", "は", "が", "、", "。", "や", "", " の", "…", "など"]


class Article(NamedTuple):
    page_id: int
    title: str
    text: str
    links: list  # (start, end, target)
    wikitext: str


def format_header(name, language, base_url, case="first-letter", namespaces=()):
    elements = "".join(f'<namespace key="{key}">{escape(local_name)}</namespace>' for key, local_name in namespaces)
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{language}">\n'
        f"<siteinfo><sitename>{name}</sitename><dbname>{name}</dbname><base>{base_url}</base><case>{case}</case>"
        f"<namespaces>{elements}</namespaces></siteinfo>\n"
    )


def format_page(page_id, title, wikitext, namespace=0):
    return (
        f"  <page>\n    <title>{escape(title)}</title>\n    <ns>{namespace}</ns>\n    <id>{page_id}</id>\n"
        f"    <revision><id>{page_id + 9000}</id><text>{escape(wikitext)}</text></revision>\n  </page>\n"
    )


def format_articles(articles):
    return [format_page(article.page_id, article.title, article.wikitext) for article in articles]


def format_dump(pages, header=HEADER):
    return (header + "".join(pages) + FOOTER).encode()


def compress_streams(pages, pages_per_stream):
    """Return the bzip2 streams of a multistream dump."""
    groups = map("".join, batched(pages, pages_per_stream, strict=False))
    return [bz2.compress(part.encode()) for part in (HEADER, *groups, FOOTER)]


def generate_articles(seed, article_count):
    """Return articles whose text and links are known without parsing them."""
    rng = random.Random(seed)
    link_probabilities = {noun: rng.choice([0, 0.02, 0.2, 0.5, 1]) for noun in NOUNS}
    articles = []
    for page_id in range(1, article_count + 1):
        text = wikitext = "それは"
        links = []
        topic = rng.sample(NOUNS, 12)
        for noun in rng.choices(topic, k=rng.randint(0, 25)):
            separator = rng.choice(SEPARATORS)
            if rng.random() < link_probabilities[noun]:
                target = rng.choice([noun, noun, f"記事{rng.randint(1, 3)}"])
                links.append((len(text), len(text) + len(noun), target))
                wikitext += f"[[{target}|{noun}]]<nowiki/>{separator}"
            else:
                wikitext += noun + separator
            text += noun + separator
        articles.append(Article(page_id, f"記事{page_id}", text + "だ。", links, wikitext + "だ。"))
    return articles
