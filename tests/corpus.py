"""Seeded random articles, whose phrases are linked at different rates."""

import random
import re

from tests.dumps import Article

# Each phrase's probability of being linked, and its target if that is not the phrase itself.
COMMON = {
    "日本": (0.1,),
    "東京": (0.9,),
    "東京大学": (0.95,),
    "東大": (0.9,),
    "会社": (0.0,),
    "問題": (0.0,),
    "1964年": (0.9,),
}
NAMES = {"鈴木宗男": (0.95,), "鈴木": (0.95, "鈴木一朗"), "水星": (0.95,), "YouTube": (0.95,), "幻の国": (0.95,)}
TOPICS = [
    {"はやぶさ": (0.95, "はやぶさ (列車)"), "新幹線": (0.9,), "青森駅": (0.9,), "鉄道": (0.4,), "切符": (0.1,)},
    {"はやぶさ": (0.95, "はやぶさ (探査機)"), "小惑星": (0.9,), "ロケット": (0.9,), "宇宙": (0.4,), "燃料": (0.1,)},
]
RARE = ["札幌", "仙台", "横浜", "金沢", "神戸", "広島", "高松", "熊本", "那覇", "松本", "盛岡", "長崎"]
SEPARATORS = ["は", "と", "を見て、", "などがある。", "から", "については、", "である。\n"]
REDIRECTS = {"東大": "東京大学"}
DISAMBIGUATION, MISSING_TITLE = "水星", "幻の国"


def create_article(page_id, title, text, links=()):
    return Article(page_id, title, text, list(links), wikitext="")


def generate_pages(seed, page_count=80):
    generator = random.Random(seed)
    known = [{**COMMON, **NAMES, **topic} for topic in TOPICS]
    titles = {rule[1] if rule[1:] else phrase for table in known for phrase, rule in table.items()}
    titles = [*sorted(titles - {*REDIRECTS, MISSING_TITLE}), *(f"記事{number}" for number in range(page_count))]
    pages = []
    for page_id, title in enumerate(titles[:page_count], 1):
        topic = generator.choice(TOPICS)
        rules = {**COMMON, **NAMES, **topic, generator.choice(RARE): (0.6,)}
        text, links = "", []
        for phrase in generator.choices([*rules, *topic], k=generator.randint(8, 24)):
            probability, *target = rules[phrase]
            if generator.random() < probability and phrase != title:
                links.append((len(text), len(text) + len(phrase), target[0] if target else phrase))
            text += phrase + generator.choice(SEPARATORS)
        pages.append(create_article(page_id, title, text, links))
    return pages


def parse_article(page_id, title, markup):
    """Return the article for text with `[[label]]` or `[[target|label]]` links."""
    text, links = "", []
    for index, part in enumerate(re.split(r"\[\[|\]\]", markup)):
        target, _, label = part.rpartition("|") if index % 2 else ("", "", part)
        if index % 2:
            links.append((len(text), len(text) + len(label), target or label))
        text += label
    return create_article(page_id, title, text, links)


CITIES = ["Kazan", "Murom", "Pskov", "Rostov", "Saratov", "Tambov", "Belgorod", "Suzdal", "Vyborg", "Azov"]
SUBJECTS = ["Granite (rock)", "Basalt (rock)", "Red Square", "Web font", "Apple", "Apple Inc", "River"]


def generate_english_pages(seed, page_count=90):
    """Return pages with a made-up locative suffix, districts named without "district", and lists."""
    generator = random.Random(seed)
    titles = [*CITIES, *SUBJECTS, *(f"{city}ka district" for city in CITIES), *(f"Note {n}" for n in range(page_count))]

    def mark_up(target, label, probability):
        return f"[[{target}|{label}]]" if generator.random() < probability else label

    pages = []
    for page_id, title in enumerate(titles[:page_count], 1):
        sentences = []
        for _ in range(generator.randint(2, 6)):
            city, subject = generator.choice(CITIES[:-1]), generator.choice(SUBJECTS)
            label = subject.partition(" (")[0]
            sentences.append(
                generator.choice(
                    [
                        f"It lies in {mark_up(city, city + 'e', 0.9)} (near {mark_up(city, city, 0.3)}). ",
                        f"We saw the {mark_up(subject, label.lower(), 0.5)} and {generator.randint(1, 300)} more. ",
                        f"Ask {mark_up('Apple Inc', 'Apple', 0.7)} about {mark_up(subject, label, 0.8)}.\n",
                        f"Visit {mark_up(city + 'ka district', city + 'ka', 0.8)}, {city}'s area.\n",
                        f"\n{mark_up(subject, label, 0.95)}\n".removeprefix(
                            "\n" * (not sentences or sentences[-1].endswith("\n"))
                        ),
                    ]
                )
            )
        pages.append(parse_article(page_id, title, "".join(sentences).replace(" \n", "\n").strip()))
    return pages
