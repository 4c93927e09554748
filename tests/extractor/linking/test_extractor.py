import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor import Extractor, WikianchorError
from extractor.linking import queries
from extractor.linking.options import LinkOptions
from extractor.linking.records import Reason
from extractor.training.train import train
from tests.corpus import COMMON, NAMES, SEPARATORS, generate_english_pages, generate_pages
from tests.reference import Reference
from tests.tables import ENGLISH_SITE, write_tables

PIECES = [
    *COMMON,
    *NAMES,
    *SEPARATORS,
    "はやぶさ",
    "㍿",
    "ｶﾞ",
    "𠮷",
    "\r\n",
    "\u200b",
    "\ud800",
    "\0",
    " ",
    "「",
    "」",
    "・",
    "氏",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


@pytest.fixture(scope="module")
def pages():
    return generate_pages(1, 200)


@pytest.fixture(scope="module")
def model_root(pages, tmp_path_factory):
    root = tmp_path_factory.mktemp("linking")
    for name in ("complete", "partial"):
        train(write_tables(root / f"{name} stats", pages, name == "complete"), root / name)
    return root


@pytest.fixture(scope="module")
def extractor(model_root):
    return Extractor.load(model_root / "complete")


@pytest.fixture(scope="module")
def partial(model_root):
    return Extractor.load(model_root / "partial")


def list_links(extractor, text, excluded=(), linked=(), title=None, linked_spans=(), **options):
    context = {"excluded": excluded, "linked": linked, "title": title, "linked_spans": linked_spans}
    anchors = extractor.extract(text, options=LinkOptions(**options), **context)
    return [(anchor.start, anchor.text, anchor.title) for anchor in anchors]


@pytest.mark.parametrize(
    ("text", "arguments", "expected"),
    [
        ("会社は新幹線と新幹線", {}, [(3, "新幹線", "新幹線")]),
        ("新幹線と新幹線", {"every_mention": True}, [(0, "新幹線", "新幹線"), (4, "新幹線", "新幹線")]),
        ("東京大学と東京", {"threshold": 0.01}, [(0, "東京大学", "東京大学"), (5, "東京", "東京")]),
        ("東大と東京大学", {}, [(0, "東大", "東京大学")]),
        ("㍿とﾛｹｯﾄ\r\nとＹｏｕＴｕｂｅ", {}, [(2, "ﾛｹｯﾄ", "ロケット"), (9, "ＹｏｕＴｕｂｅ", "YouTube")]),
        ("YOUTUBEである。", {}, [(0, "YOUTUBE", "YouTube")]),
        ("鈴木である。", {}, [(0, "鈴木", "鈴木一朗")]),
        ("鈴木宗男と鈴木である。", {}, [(0, "鈴木宗男", "鈴木宗男")]),
        ("鈴木宗男と鈴木は", {"every_mention": True}, [(0, "鈴木宗男", "鈴木宗男"), (5, "鈴木", "鈴木宗男")]),
        ("鈴木宗男と鈴木は", {"excluded": [(0, 4)]}, []),
        ("水星と幻の国", {"threshold": 0}, []),
        ("1964年から", {}, []),
        ("1964年から", {"dates": True}, [(0, "1964年", "1964年")]),
        ("新幹線と新幹線", {"excluded": [(2, 3)]}, [(4, "新幹線", "新幹線")]),
        ("東京大学と", {"excluded": [(2, 2)]}, []),
        ("と新幹線と", {"excluded": [(4, 4), (0, 1)]}, [(1, "新幹線", "新幹線")]),
        ("東京大学と新幹線", {"linked": ["東大"]}, [(5, "新幹線", "新幹線")]),
        ("東大とYouTube", {"block": {"東京大学", "ＹｏｕＴｕｂｅ"}}, []),
        ("東京大学と", {"block": {"東京大学"}}, []),
        ("新幹線と会社", {"allow": {"会社"}, "max_links": 1}, [(4, "会社", "会社")]),
        ("燃料と新幹線", {"threshold": 0, "max_per_1000": 1}, [(3, "新幹線", "新幹線")]),
        ("新幹線", {"max_links": 0}, []),
        ("東京大学と", {"allow": {"東京"}}, [(0, "東京大学", "東京大学")]),
        ("新幹線", {"threshold": 1}, []),
        ("", {}, []),
        ("東京大学と新幹線", {"title": "東京大学"}, [(5, "新幹線", "新幹線")]),
        ("東京大学と新幹線", {"title": "東大", "threshold": 0}, [(5, "新幹線", "新幹線")]),
        ("東京大学と東京大学", {"title": "東京大学", "threshold": 0}, []),
        ("東大と新幹線", {"title": "東京大学", "allow": {"東大"}}, [(3, "新幹線", "新幹線")]),
        ("新幹線と青森駅", {"linked": ["東京", "日本"], "max_links": 2}, []),
        ("東京と新幹線", {"linked": ["日本"], "linked_spans": [(0, 2)], "max_links": 2}, [(3, "新幹線", "新幹線")]),
        ("新幹線とＹｏｕＴｕｂｅ", {"allow": {"YouTube"}, "max_links": 1}, [(4, "ＹｏｕＴｕｂｅ", "YouTube")]),
        ("新幹線と会社", {"glossary": {"新幹線": None, "会社": "東大"}}, [(4, "会社", "東京大学")]),
        ("月面基地と", {"glossary": {"月面基地": "moon_base"}}, [(0, "月面基地", "Moon base")]),
        ("会社と", {"glossary": {"会社": "東京"}, "block": {"東京"}}, []),
        (
            "新幹線とはやぶさ",
            {"block": {"新幹線", "はやぶさ (列車)"}, "allow": {"はやぶさ"}},
            [(4, "はやぶさ", "はやぶさ (探査機)")],
        ),
        ("小惑星とはやぶさ", {"block": {"小惑星", "はやぶさ (探査機)"}, "threshold": 0.6}, []),
    ],
)
def test_what_is_linked(extractor, text, arguments, expected):
    assert list_links(extractor, text, **arguments) == expected


@pytest.mark.parametrize(
    ("context", "title"), [("新幹線と青森駅と", "はやぶさ (列車)"), ("小惑星とロケットと", "はやぶさ (探査機)")]
)
def test_the_other_phrases_choose_the_target(extractor, context, title):
    anchor = extractor.extract(context + "はやぶさである。")[-1]
    assert anchor.title == title
    assert [target.probability < 0.5 for target in anchor.alternatives] == [True]


def test_only_a_partial_dump_links_pages_that_it_lacks(extractor, partial):
    text, allow = "幻の国と水星と月面基地とSpecial:Logout", {"月面基地", "Special:Logout"}
    assert list_links(partial, text, allow=allow) == [(0, "幻の国", "幻の国")]
    assert list_links(extractor, text, allow=allow) == []


def test_names_are_guessed_only_on_request_and_are_marked(extractor, partial):
    text = "月面基地と新幹線とSpecial:Logout"
    for model in (extractor, partial):
        options = LinkOptions(allow={"月面基地", "Special:Logout"}, guess_names=True)
        anchors = [anchor.to_dict() for anchor in model.extract(text, options=options)]
        assert [(anchor["title"], anchor.get("guessed")) for anchor in anchors] == [
            ("月面基地", True),
            ("新幹線", None),
        ]
        assert [title for _, _, title in list_links(model, text, threshold=0)] == ["新幹線"]


def test_a_glossary_url_is_linked_once_and_a_script_url_is_refused(extractor):
    options = LinkOptions(glossary={"iPhone": "https://example.org/a?b"})
    [anchor] = extractor.extract("iPhoneとiPhone", options=options)
    assert (anchor.url, anchor.is_external, anchor.page_id) == ("https://example.org/a?b", True, None)
    assert extractor.extract("iPhone", options=options, linked=["iPhone"]) == []
    [anchor] = extractor.extract("会社", options=LinkOptions(glossary={"会社": "javascript:alert(1)"}))
    assert anchor.url.startswith("https://ja.wikipedia.org/wiki/")
    with pytest.raises(WikianchorError, match="neither the title"):
        extractor.extract("会社", options=LinkOptions(glossary={"会社": "a[b]"}))


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    root = tmp_path_factory.mktemp("english")
    train(write_tables(root / "stats", generate_english_pages(0, 200), True, ENGLISH_SITE), root / "model")
    return Extractor.load(root / "model")


@pytest.mark.parametrize(
    ("text", "phrase", "title"),
    [
        ("It lies in Azove (near", "Azove", "Azov"),  # an inflection that no link has
        ("Visit Azovka, now", "Azovka", "Azovka district"),  # a shortened title that no link has
        ("about RED  SQUARE.", "RED  SQUARE", "Red Square"),
        ("about Web-font.", "Web-font", "Web font"),
        ("about Webfont.", None, None),
        ("Ask Apple about", "Apple", "Apple Inc"),
        ("We saw the apple and", "apple", "Apple"),
        ("Kazan's area", "Kazan", "Kazan"),
    ],
)
def test_phrases_and_targets_in_a_spaced_language(english, text, phrase, title):
    links = [link[1:] for link in list_links(english, text, threshold=0)]
    assert links == ([(phrase, title)] if phrase else [])


def test_blank_lines_and_indentation_do_not_change_the_scores(english):
    text = "It lies in Kazane.\nAsk Apple about Granite."
    scores = [
        [(candidate.text, candidate.score) for candidate in english.explain(variant)]
        for variant in (text, "\n\n  " + text.replace("\n", " \r\n\r\n\t").replace(" in", "   in") + "\n\n\n")
    ]
    assert scores[0] == scores[1] != []


def test_a_model_records_its_site(english):
    assert (english.info.site, english.info.language, english.info.licence) == ("notes", "en", "CC0")
    assert english.find_target("red_Square").url == "https://example.org/w/Red_Square"
    assert english.count_inbound_links("Azov") == 0 < english.count_inbound_links("Kazan")


def test_explain_gives_a_reason_for_each_candidate(extractor):
    options = LinkOptions(block=frozenset({"ロケット"}))
    text = "東京大学と東大と会社と水星と1964年とロケットと小惑星と新幹線"
    candidates = extractor.explain(text, options=options, linked=["小惑星"], excluded=[(len(text) - 1, len(text))])
    reasons = {candidate.text: candidate.reason for candidate in candidates}
    assert reasons.pop("東京") in (Reason.OVERLAP, Reason.BELOW_THRESHOLD)
    assert reasons == {
        "東京大学": Reason.LINKED,
        "東大": Reason.REPEATED,
        "会社": Reason.BELOW_THRESHOLD,
        "水星": Reason.NO_TARGET,
        "1964年": Reason.DATE,
        "ロケット": Reason.BLOCKED,
        "小惑星": Reason.ALREADY_LINKED,
        "新幹線": Reason.EXCLUDED,
    }
    assert candidates[0].companion in {*reasons, "東京"}
    assert all(
        factor.feature in candidates[0].features and " " in factor.description for factor in candidates[0].factors
    )
    assert 1 <= len(candidates[0].factors) <= 4


def test_lookup_gives_the_counts(extractor, pages):
    reference = Reference(pages, 5, 8)
    info = extractor.lookup(" ﾛｹｯﾄ ")
    assert (info.phrase, info.anchor_count) == ("ロケット", reference.anchor_count["ロケット"])
    assert info.keyphraseness == reference.compute_keyphraseness("ロケット")
    assert info.companions[0].phrase in {"小惑星", "宇宙", "燃料", "はやぶさ"}
    assert sum(target.probability for target in extractor.lookup("はやぶさ").targets) == pytest.approx(1)
    assert extractor.lookup("未知") is extractor.lookup("") is None
    assert list(map(extractor.has_phrase, [" ﾛｹｯﾄ ", "未知", ""])) == [True, False, False]
    assert [extractor.resolve(title) for title in ("東大", "東京", "未知")] == ["東京大学", "東京", "未知"]


@given(texts, st.booleans(), st.sampled_from([None, 0.0, 0.001]), st.sampled_from([None, 2]), st.booleans())
def test_anchors_are_disjoint_explained_and_idempotent(partial, text, every_mention, threshold, max_links, guess_names):
    options = LinkOptions(
        threshold=threshold, every_mention=every_mention, max_links=max_links, guess_names=guess_names
    )
    anchors = partial.extract(text, options=options, headline=text[:9])
    assert all(text[anchor.start : anchor.end] == anchor.text != "" for anchor in anchors)
    assert all(first.end <= second.start for first, second in pairwise(anchors))
    explained = [found for found in partial.explain(text, options=options, headline=text[:9]) if found.linked]
    assert [(link.start, link.end, link.score, link.targets[0].title) for link in explained] == [
        (anchor.start, anchor.end, anchor.score, anchor.title) for anchor in anchors
    ]
    assert partial.extract(text, options=options, headline=text[:9], linked=[anchor.title for anchor in anchors]) == []


def test_eight_threads_give_the_serial_results(partial):
    documents = [page.text for page in generate_pages(2)] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(partial.extract, documents)) == [partial.extract(text) for text in documents]


@pytest.mark.parametrize("prefix", ["あ" * 16_384, "㍿" * 6000 + "と"], ids=["long", "expanding"])
def test_offsets_hold_past_sudachis_limits(extractor, prefix):
    assert list_links(extractor, prefix + "東京", threshold=0) == [(len(prefix), "東京", "東京")]


def test_a_document_past_the_limit_is_refused(extractor, monkeypatch):
    monkeypatch.setattr(queries, "MAX_LENGTH", 5)
    with pytest.raises(WikianchorError, match="Split it"):
        extractor.extract("あ" * 6)


def test_many_texts_get_the_results_of_one_at_a_time(extractor, monkeypatch):
    monkeypatch.setattr(queries, "BATCH_CHARACTERS", 700)
    rng, options = random.Random(0), LinkOptions(threshold=0.05)
    texts = ["".join(rng.choices(PIECES, k=rng.randrange(40))) for _ in range(30)]
    expected = [extractor.extract(text, options=options) for text in texts]
    assert sum(map(len, expected)) > 30
    assert list(extractor.extract_many(iter(texts), options=options)) == expected

    context = {"headline": "東京", "excluded": [(0, 5)], "linked": ["東京"]}
    expected = [extractor.extract(text, options=options, **context) for text in texts]
    assert list(extractor.extract_many([queries.Query(text, **context) for text in texts], options=options)) == expected
    with pytest.raises(WikianchorError, match="not one string"):
        extractor.extract_many("東京")


def test_linking_imports_no_training_library(model_root):
    script = "import sys, extractor; extractor.Extractor.load(sys.argv[1]).extract('東京'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, model_root / "partial"], text=True).split()
    assert not {"sklearn", "pyarrow", "pyspark", "pandas", "joblib", "lightgbm", "extractor.coref"}.intersection(
        modules
    )


@pytest.mark.parametrize(
    "bad",
    [
        {"threshold": 1.5},
        {"threshold": float("nan")},
        {"max_links": -1},
        {"block": "東京"},
        {"threshold": "1"},
        {"allow": [1]},
        {"glossary": ["東京"]},
    ],
)
def test_bad_options_are_refused(bad):
    with pytest.raises(WikianchorError):
        LinkOptions(**bad)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": None}, "text must be a string"),
        ({"text": b"a"}, "text must be a string"),
        ({"linked": "東京駅"}, "not one string"),
        ({"linked": [None]}, "linked must hold only strings"),
        ({"excluded": (0, 2)}, "excluded must hold"),
        ({"excluded": [(2, 1)]}, "start <= end"),
        ({"title": 3}, "title must be"),
        ({"options": {"dates": True}}, "LinkOptions"),
    ],
)
def test_bad_arguments_are_named(extractor, arguments, message):
    with pytest.raises(WikianchorError, match=message):
        extractor.extract(**{"text": "東京"} | arguments)


def test_an_extractor_pickles_without_its_arrays(extractor):
    content = pickle.dumps(extractor)
    assert len(content) < 1000
    assert pickle.loads(content).extract("新幹線と") == extractor.extract("新幹線と") != []
