import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from extractor import Extractor, WikianchorError
from extractor.linking.options import LinkOptions
from extractor.spacy_component import AnchorComponent

TEXT = "𠮷田さんは  東京駅から\n新幹線で京都へ向かった。"


@pytest.fixture(scope="module")
def nlp(toy_model):
    nlp = spacy.blank("ja")
    nlp.add_pipe("wikianchor", config={"model": str(toy_model), "options": {"threshold": 0, "block": ["京都"]}})
    return nlp


def get_spans(doc):
    return [(span.start_char, span.end_char, span.kb_id_) for span in doc.spans["anchors"]]


def test_spans_match_the_python_api(nlp, toy_model):
    anchors = Extractor.load(toy_model).extract(TEXT, options=LinkOptions(threshold=0, block={"京都"}))
    doc = nlp(TEXT)
    assert get_spans(doc) == [(anchor.start, anchor.end, anchor.title) for anchor in anchors] != []
    assert doc.spans["anchors"].attrs["anchors"] == [anchor.to_dict() for anchor in anchors]
    assert not get_spans(nlp(""))


def test_span_expands_to_token_boundaries(nlp, toy_model):
    component = AnchorComponent(str(toy_model), "links", {"allow": ["新幹線"], "threshold": 1})
    doc = component(Doc(nlp.vocab, words=["新幹線で", "行く"], spaces=[False, False]))
    group = doc.spans["links"]
    assert [span.text for span in group] == ["新幹線で"]
    assert group.attrs["anchors"][0]["text"] == "新幹線"


def test_doc_bin_stores_the_anchors(nlp):
    doc = nlp(TEXT)
    [stored] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("ja").vocab)
    assert get_spans(stored) == get_spans(doc)
    assert stored.spans["anchors"].attrs["anchors"][0]["url"].startswith("https://ja.wikipedia.org/")


def test_pipeline_can_be_saved_and_pickled(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert get_spans(spacy.load(tmp_path)(TEXT)) == get_spans(nlp(TEXT))
    unpickled = pickle.loads(pickle.dumps(nlp.get_pipe("wikianchor")))
    assert get_spans(unpickled(nlp.make_doc(TEXT))) == get_spans(nlp(TEXT))


def test_unknown_option_error_names_the_option(toy_model):
    with pytest.raises(WikianchorError, match="treshold"):
        AnchorComponent(str(toy_model), "anchors", {"treshold": 0})


def test_entry_point_does_not_import_numba():
    program = """
import sys, spacy
assert spacy.blank("en").has_factory("wikianchor")
assert "extractor.spacy_component" in sys.modules
print([name for name in ("numba", "sudachipy", "lightgbm") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_title_prevents_a_self_link(nlp):
    doc = nlp.make_doc(TEXT)
    doc.user_data["wikianchor_title"] = "新幹線"
    assert "新幹線" in [title for *_, title in get_spans(nlp(TEXT))]
    assert "新幹線" not in [title for *_, title in get_spans(nlp(doc))]


def test_saved_pipeline_applies_its_glossaries(toy_model, tmp_path):
    glossary_path = tmp_path / "glossary.tsv"
    glossary_path.write_text("@home\t地球\n新幹線\t地球\n", encoding="utf-8")
    options = {"threshold": 0, "glossary": {"Node.js": "ロケット", "新幹線": None}}
    nlp = spacy.blank("xx")
    nlp.add_pipe(
        "wikianchor", config={"model": str(toy_model), "options": options, "glossary_path": str(glossary_path)}
    )
    nlp.to_disk(tmp_path / "pipeline")
    assert get_spans(spacy.load(tmp_path / "pipeline")("Node.js と @home と 新幹線")) == [
        (0, 7, "ロケット"),
        (10, 15, "地球"),
    ]


def test_guessed_names_are_opt_in_and_labelled(nlp, toy_model):
    doc = nlp("探査機はザンダラ・ポルカ研究所で開発された。")
    doc = AnchorComponent(str(toy_model), "guessed", {"threshold": 0, "guess_names": True})(doc)
    assert {span.label_ for span in doc.spans["anchors"]} == {"ANCHOR"}
    assert {span.label_ for span in doc.spans["guessed"]} == {"ANCHOR", "GUESSED_ANCHOR"}
