import dataclasses
import json
import re
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.formats import OUTPUT_FORMATS, link_document
from extractor.linking.options import LinkOptions
from extractor.server import responses
from extractor.server.json_body import measure_json_depth

JSON_HEADERS = {"Content-Type": "application/json"}


def post_link(client, **body):
    return client.post("/v1/link", json=body).raise_for_status().json()


@pytest.mark.parametrize(
    "options",
    [
        {"threshold": 0},
        {"threshold": 1, "allow": ["新幹線"]},
        {"threshold": 0, "block": ["新幹線"]},
        {"threshold": 0, "max_links": 1},
        {"threshold": 0, "max_per_1000": 30},
        {"threshold": 0, "every_mention": True, "dates": True},
    ],
)
def test_response_matches_the_python_api(client, extractor, text, options):
    anchors = [anchor.to_dict() for anchor in extractor.extract(text, options=LinkOptions(**options))]
    assert anchors
    expected = {"id": 7, "anchors": anchors, "model": extractor.info.to_dict()}
    assert post_link(client, id=7, text=text, **options) == expected


@pytest.mark.parametrize("output_format", [name for name in OUTPUT_FORMATS if name != "terminal"])
def test_renders_markup(client, extractor, text, output_format):
    source = f"<p>{text}</p>"
    expected = link_document(extractor, source, "html").render(output_format)
    assert post_link(client, text=source, input_format="html", output_format=output_format)["output"] == expected


def test_batch_equals_its_documents_in_order(client, text):
    documents = [{"id": "a", "text": text, "headline": "新幹線の旅"}, {"text": ""}]
    expected = [post_link(client, **document, max_links=2) for document in documents]
    batch = client.post("/v1/batch", json={"documents": documents, "max_links": 2}).json()
    assert [document | {"model": batch["model"]} for document in batch["documents"]] == expected


def test_document_format_overrides_input_format(client):
    documents = [{"text": "`新幹線`", "format": "markdown"}, {"text": "`新幹線`"}]
    batch = client.post("/v1/batch", json={"documents": documents, "allow": ["新幹線"]}).json()
    assert [len(document["anchors"]) for document in batch["documents"]] == [0, 1]


@pytest.mark.parametrize(("repeat_count", "every_mention"), [(1, False), (1, True), (1000, False), (1000, True)])
def test_explain_span_explains_any_mention_of_a_text_of_any_length(client, text, repeat_count, every_mention):
    body = {"text": text * repeat_count, "allow": ["新幹線"], "every_mention": every_mention}
    start = body["text"].rindex("新幹線")
    response = post_link(client, **body, explain_span=[start + 2, start + 3])
    assert response["anchors"] == post_link(client, **body)["anchors"]
    assert [candidate["text"] for candidate in response["candidates"] if candidate["linked"]] == ["新幹線"]
    assert all(candidate["text"] in "新幹線を降りて" for candidate in response["candidates"])


def assert_same_keys(actual, decoded):
    """Assert that the schema describes every key of `actual`."""
    if isinstance(actual, dict):
        assert actual.keys() <= decoded.keys()
        for key, value in actual.items():
            assert_same_keys(value, decoded[key])
    elif isinstance(actual, list):
        for pair in zip(actual, decoded, strict=True):
            assert_same_keys(*pair)


def test_responses_conform_to_their_schemas(client, text):
    body = {"text": text, "headline": "新幹線", "explain": True, "output_format": "html", "threshold": 0}
    for schema, response in [
        (responses.LinkResponse, client.post("/v1/link", json=body)),
        (responses.BatchResponse, client.post("/v1/batch", json={"documents": [{"text": text}]})),
        (responses.LookupResponse, client.get("/v1/lookup", params={"phrase": "新幹線"})),
        (responses.TargetResponse, client.get("/v1/target", params={"title": "新幹線"})),
        (responses.HealthResponse, client.get("/health")),
    ]:
        assert_same_keys(response.json(), msgspec.to_builtins(msgspec.json.decode(response.content, type=schema)))


def test_reference_covers_the_openapi_document(client):
    response, reference = client.get("/openapi.json"), client.get("/docs").text
    paths, schemas = response.json()["paths"], response.json()["components"]["schemas"]
    assert list(paths) == ["/v1/link", "/v1/batch", "/v1/lookup", "/v1/target", "/health"]
    assert set(re.findall(r"#/components/schemas/(\w+)", response.text)) == set(schemas)
    assert {field.name for field in dataclasses.fields(LinkOptions)} < set(schemas["LinkRequest"]["properties"])
    assert all(name in reference for name in [*paths, *schemas])
    assert not re.search(r'(?:src|href)="(?:\w+:)?//', reference)


def test_lookup_errors(client):
    assert client.get("/v1/lookup", params={"phrase": "ぬぬぬぬ"}).status_code == 404
    assert client.get("/v1/lookup").json() == {"detail": "phrase: Field required."}


@pytest.mark.parametrize(
    ("body", "status_code", "cause"),
    [
        (b"", 400, "not valid JSON"),
        (b'{"text": "a",}', 400, "not valid JSON"),
        ('{"text": "東京"}'.encode("cp932"), 400, "not UTF-8"),
        (b"[" * 50_000, 400, "nested more than 32 levels"),
        (b'{"text": "", "id": %s}' % (b'{"a":' * 32 + b"1" + b"}" * 32), 400, "nested more than 32 levels"),
        (rb'{"text": "\ud800"}', 400, "not valid JSON"),
        (b'{"text": "", "threshold": NaN}', 400, "not valid JSON"),
        (b"[]", 422, "body: Expected `object`"),
        (b"{}", 422, "text: Field required"),
        (b'{"text": 1}', 422, "text: Expected `str`"),
        (b'{"text": "", "treshold": 0.5}', 422, "unknown field `treshold`"),
        (b'{"text": "", "%s": 1}' % (b"a" * 9000), 422, r"^.{500}$"),
        (b'{"text": "", "threshold": 2}', 422, "threshold"),
        (b'{"text": "", "max_per_1000": 1e999}', 422, "max_per_1000"),
        (b'{"text": "", "block": "a"}', 422, "block: Expected `array`"),
        (b'{"text": "", "block": [1, 2]}', 422, r"^block.0: Expected `str`"),
        (json.dumps({"text": "", "block": list(map(str, range(10_001)))}).encode(), 422, "block.*10,000"),
        (b'{"text": "", "id": 99999999999999999999}', 422, "id: "),
        (b'{"text": "", "id": "%s"}' % (b"a" * 1001), 422, "id: .*1000"),
        (b'{"text": "%s", "explain": true}' % (b"a" * 50_001), 422, "at most 50,000 characters"),
        (b'{"text": "ab", "explain_span": [1, 3]}', 422, "explain_span.*<= 2"),
        (b'{"text": "", "input_format": "pdf"}', 422, "input_format: .*'pdf'"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_malformed_body_error_names_the_cause(client, body, status_code, cause):
    response = client.post("/v1/link", content=body, headers=JSON_HEADERS)
    assert response.status_code == status_code
    assert re.search(cause, response.json()["detail"])


def get_depth(value):
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(get_depth, value), default=0) if isinstance(value, list) else 0


STRINGS = st.text('[]{}"\\a')


@given(st.recursive(STRINGS, lambda values: st.lists(values) | st.dictionaries(STRINGS, values), max_leaves=10))
def test_json_depth_ignores_brackets_in_strings(value):
    assert measure_json_depth(json.dumps(value).encode()) == get_depth(value)


def test_accepts_a_byte_order_mark_and_a_charset_parameter(client):
    headers = {"Content-Type": "Application/JSON; charset=UTF-8"}
    assert client.post("/v1/link", content='{"text": ""}'.encode("utf-8-sig"), headers=headers).status_code == 200


def test_content_type_must_be_json(client):
    response = client.post("/v1/link", data={"text": "東京"})
    assert response.status_code == 415
    assert "application/json" in response.json()["detail"]


@pytest.mark.parametrize(
    ("documents", "cause"),
    [([{"text": ""}, {}], "documents.1.text: Field required."), ([{"text": ""}] * 1001, "length <= 1000")],
)
def test_batch_error_names_the_cause(client, documents, cause):
    assert cause in client.post("/v1/batch", json={"documents": documents}).json()["detail"]


def test_concurrent_responses_equal_serial_responses(client, text):
    def link_suffix(start):
        return post_link(client, text=text[start:] * 5)

    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(link_suffix, [*range(32)] * 4)) == [link_suffix(start) for start in range(32)] * 4


def test_title_prevents_a_self_link(client, text):
    documents = [{"text": text}, {"text": text, "title": "新幹線"}]
    batch = client.post("/v1/batch", json={"documents": documents, "threshold": 0}).json()
    titles = [[anchor["title"] for anchor in document["anchors"]] for document in batch["documents"]]
    assert ["新幹線" in document_titles for document_titles in titles] == [True, False]


def test_glossary_overrides_the_model(client, text):
    glossary = {"新幹線": None, "小惑星": "ロケット", "車内": "https://example.org/cabin"}
    anchors = {
        anchor["text"]: anchor for anchor in post_link(client, text=text, threshold=0, glossary=glossary)["anchors"]
    }
    assert "新幹線" not in anchors
    assert (anchors["小惑星"]["title"], anchors["車内"]["url"]) == ("ロケット", "https://example.org/cabin")


def test_guessed_names_are_opt_in_and_marked(client, guessable_text):
    for guess_names in (False, True):
        options = {"guess_names": True} if guess_names else {}
        anchors = post_link(client, text=guessable_text, threshold=0, **options)["anchors"]
        assert any(anchor.get("guessed") for anchor in anchors) == guess_names
        assert all(anchor.get("guessed", False) == (anchor["page_id"] is None) for anchor in anchors)


def test_target_endpoint_finds_only_existing_pages(client):
    assert client.get("/v1/target", params={"title": "新幹線"}).json()["target"]["title"] == "新幹線"
    for title in ("存在しない記事", "a[b", " "):
        assert client.get("/v1/target", params={"title": title}).json()["target"] is None


def test_extreme_option_values_are_accepted(client, text):
    anchors = post_link(client, text=text, threshold=0, max_links=10**30, max_per_1000=1e308)["anchors"]
    assert anchors == post_link(client, text=text, threshold=0)["anchors"]


def test_explain_span_matches_whole_words_in_any_letter_case(client):
    body = {"text": "cat と category と CAT", "glossary": {"cat": "新幹線"}}
    for span, is_mention in [([6, 7], False), ([17, 18], True)]:
        candidates = post_link(client, **body, explain_span=span)["candidates"]
        assert any(candidate["text"] == "cat" for candidate in candidates) == is_mention
