import json
import re
import subprocess
import sys
import time

import pytest

TEXT = "東海道新幹線は東京駅を出た。"
PAGE = f"<h1>東京駅</h1>\r\n<p>髙い{TEXT}</p>\r\n"


def get_phrases(line):
    return [anchor["text"] for anchor in json.loads(line)["anchors"]]


def test_a_pipe_gets_json_without_heavy_imports(toy_model):
    command = [sys.executable, "-X", "importtime", "-c", "from extractor.cli.main import main; main()", "link"]
    completed = subprocess.run(
        [*command, "--model", toy_model, "--threshold=0"], input=TEXT.encode(), capture_output=True
    )
    record = json.loads(completed.stdout)
    assert record["id"] == "-"
    assert "東京駅" in [TEXT[anchor["start"] : anchor["end"]] for anchor in record["anchors"]]
    assert not re.search(rb"\| +(rich|sklearn|pyspark|turbohtml)\b", completed.stderr)


def test_out_dir_copies_the_site_and_keeps_the_input(run_link, read_tree, site):
    before = read_tree(site)
    run_link(str(site), "--out-dir", "out")
    written = read_tree(site.parent / "out")
    assert set(written) == {"index.HTML", "記事/a.md", "b.txt", "logo.png"}
    assert b"<a href" in written["index.HTML"] and "[東京駅](https://".encode() in written["記事/a.md"]
    assert read_tree(site) == before


@pytest.mark.parametrize("limit", [[], ["--max-links", "1"], ["--max-per-1000", "10"], ["--every-mention"]])
def test_a_second_run_in_place_changes_nothing(run_link, read_tree, site, limit):
    before = read_tree(site)
    (site / "index.HTML").chmod(0o600)
    run_link(str(site), "--in-place", *limit)
    first = read_tree(site)
    run_link(str(site), "--in-place", *limit)
    assert read_tree(site) == first
    assert {name for name in first if first[name] != before[name]} == {"index.HTML", "記事/a.md"}
    assert (site / "index.HTML").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("encoding", "data"),
    [
        ("utf-8", PAGE.encode("utf-8-sig")),
        ("utf-8-sig", PAGE.encode()),
        ("cp932", PAGE.encode("cp932").replace("髙".encode("cp932"), b"\xfb\xfc")),
    ],
)
def test_other_bytes_are_preserved(run_link, tmp_path, encoding, data):
    (tmp_path / "a.html").write_bytes(data)
    linked = run_link("a.html", "--encoding", encoding, "--format", "html").stdout_bytes
    assert linked != data == re.sub(rb"</?a\b[^>]*>", b"", linked)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["b.txt", "--out", "b.txt"], "also an input"),
        ([".", "--out-dir", "."], "also an input"),
        (["b.txt", "--in-place"], "cannot rewrite b.txt"),
        ([".", "--format", "html"], "--out-dir"),
        (["b.txt", "b.txt", "--out-dir", "x"], "would both become"),
        (["b.txt", "--explain", "--format", "html"], "--explain needs"),
        (["b.txt", "--threshold", "2"], "threshold"),
        (["logo.png"], "--encoding"),
        (["記事", "--input-format", "html"], "contains no file"),
    ],
)
def test_invalid_arguments_are_rejected(run_link, read_tree, site, monkeypatch, arguments, message):
    monkeypatch.chdir(site)
    before = read_tree(site)
    assert message in run_link(*arguments, fails=True).stderr
    assert read_tree(site) == before


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_batch_keeps_its_order_up_to_a_bad_line(run_link, read_tree, tmp_path, jobs):
    lines = [json.dumps({"id": number, "text": TEXT}) for number in range(600)]
    (tmp_path / "a.jsonl").write_text("\r\n".join([*lines, "", '{"text": 1}']), "utf-8-sig")
    result = run_link("a.jsonl", "--jobs", jobs, fails=True)
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == list(range(600))
    assert "a.jsonl, line 602: Expected `str`, got `int` - at `$.text`" in result.stderr
    run_link("a.jsonl", "--jobs", jobs, "--out", "out.jsonl", fails=True)
    assert set(read_tree(tmp_path)) == {"a.jsonl"}


@pytest.mark.parametrize("field", ["text", "headline"])
@pytest.mark.parametrize(
    "limit", ["extractor.formats.readers.MAX_MARKUP_LENGTH", "extractor.file_io.reading.MAX_LINE_LENGTH"]
)
def test_a_batch_is_written_up_to_an_oversized_document(run_link, tmp_path, monkeypatch, limit, field):
    monkeypatch.setattr(limit, 200)
    records = [{"text": TEXT}, {"text": TEXT, field: TEXT * 20}, {"text": TEXT}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    result = run_link("a.jsonl", fails=True)
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == [1]
    assert re.search(r"(Document|line) 2: .*200 characters", result.stderr)


def test_each_line_from_a_pipe_is_answered_before_the_next_is_sent(toy_model):
    command = [sys.executable, "-c", "from extractor.cli.main import main; main()", "link", "--input-format=jsonl"]
    with subprocess.Popen([*command, "--model", toy_model], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for name in ("first", "second"):
            process.stdin.write(json.dumps({"id": name, "text": TEXT}).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == name
    assert process.returncode == 0


def test_headlines_stay_with_their_documents(run_link, tmp_path):
    headlines = ["東京駅", None, "", "東海道新幹線"]
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": "", "headline": line}) for line in headlines))
    records = map(json.loads, run_link("a.jsonl").stdout.splitlines())
    phrases = [[anchor["text"] for anchor in record.get("headline_anchors", [])] for record in records]
    assert phrases == [["東京駅"], [], [], ["東海道新幹線"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [('[\n{"text": ""}\n]', "at '[' "), ('{"text": "", "headline": NaN}', "at 'NaN}' ")],
)
def test_other_json_is_rejected_with_its_location(run_link, tmp_path, content, message):
    (tmp_path / "a.jsonl").write_text(content)
    error = run_link("a.jsonl", fails=True).stderr
    assert f"line 1: not valid JSON {message}" in error and "one whole object" in error


def test_json_lines_in_a_markup(run_link, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "<東京駅>", "headline": "東京駅"}))
    record = json.loads(run_link("a.jsonl", "--format", "wikitext").stdout)
    assert record == {"id": 1, "text": "&#60;[[東京駅]]&#62;", "headline": "[[東京駅]]"}


def test_tsv_has_one_header(run_link, site):
    rows = run_link(str(site), "--format", "tsv").stdout.splitlines()
    assert [row.startswith("id\t") for row in rows] == [True] + [False] * (len(rows) - 1)
    assert len({row.split("\t")[0] for row in rows[1:]}) == 3


def test_block_and_allow_lists(run_link, site):
    (site / "list").write_text("# 駅\r\n\r\n東京駅 \r\n", "utf-8-sig")
    assert "東京駅" not in get_phrases(run_link(str(site / "b.txt"), "--block", str(site / "list")).stdout)
    assert get_phrases(run_link(str(site / "b.txt"), "--allow", str(site / "list"), "--threshold", "1").stdout) == [
        "東京駅"
    ]


def test_explain_names_a_documents_own_link(run_link, tmp_path):
    source = "[[東海道新幹線]]は東京駅を出た。"
    (tmp_path / "a.wiki").write_bytes(source.encode())
    candidates = json.loads(run_link("a.wiki", "--explain").stdout)["candidates"]
    reasons = {source[candidate["start"] : candidate["end"]]: candidate["reason"] for candidate in candidates}
    assert (reasons["東海道新幹線"], reasons["東京駅"]) == ("already_linked", "linked")
    assert "already linked" in run_link("a.wiki", "--explain", "--format", "terminal").stdout
    assert "\talready_linked\t" in run_link("a.wiki", "--explain", "--format", "tsv").stdout


def test_lists_have_their_own_encoding(run_link, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, "cp932")
    for encoding, arguments in (("utf-8", []), ("cp932", ["--list-encoding", "cp932"])):
        (tmp_path / "list.csv").write_text("語句,理由\n東京駅,多い\n", encoding)
        phrases = get_phrases(run_link("a.txt", "--encoding", "cp932", "--block", "list.csv", *arguments).stdout)
        assert "東海道新幹線" in phrases and "東京駅" not in phrases


def test_a_glossary_overrides_the_model(run_link, tmp_path):
    (tmp_path / "a.md").write_text(TEXT)
    (tmp_path / "terms.tsv").write_text("東京駅\thttps://example.org/tokyo\n東海道新幹線\tnever\n")
    linked = run_link("a.md", "--glossary", "terms.tsv", "--threshold", "1", "--format", "markdown").stdout
    assert linked == "東海道新幹線は[東京駅](https://example.org/tokyo)を出た。"


def test_a_page_is_not_linked_to_itself(run_link, tmp_path):
    for name in ("東京駅.wiki", "%E6%9D%B1%E4%BA%AC%E9%A7%85.wiki", "a.txt"):
        (tmp_path / name).write_text(TEXT)
        phrases = get_phrases(run_link(name, *(["--title", "東京駅"] if name == "a.txt" else [])).stdout)
        assert "東海道新幹線" in phrases and "東京駅" not in phrases
    assert "東京駅" in get_phrases(run_link("東京駅.wiki", "--title", "猫").stdout)


def test_a_record_has_its_own_title_and_format(run_link, tmp_path):
    records = [
        {"text": "東京駅", "title": "東京駅"},
        {"text": "`東京駅`と東京駅", "format": "Markdown"},
        {"text": "東京駅", "format": 1, "title": None},
        {"text": "", "format": "pdf"},
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    result = run_link("a.jsonl", fails=True)
    results = map(json.loads, result.stdout.splitlines())
    starts = [[anchor["start"] for anchor in line["anchors"] if anchor["text"] == "東京駅"] for line in results]
    assert starts == [[], [6], [0]]
    assert 'line 4: "format" must be one of' in result.stderr


def test_sections_are_excluded_by_heading(run_link, tmp_path):
    (tmp_path / "a.md").write_text("## 参考\n\n東京駅\n\n## 本文\n\n東海道新幹線\n")
    assert get_phrases(run_link("a.md", "--exclude-section", "参考").stdout) == ["東海道新幹線"]


@pytest.mark.parametrize("output", ["list", "hard-link", "wikianchor.toml", "model"])
def test_no_output_replaces_a_file_of_the_run(run_link, read_tree, toy_model, tmp_path, output):
    for name in ("a.txt", "list", "wikianchor.toml"):
        (tmp_path / name).write_text("# 東京駅")
    (tmp_path / "hard-link").hardlink_to("a.txt")
    before = read_tree(tmp_path)
    path = str(toy_model / "model.json") if output == "model" else output
    assert "input" in run_link("a.txt", "--block", "list", "--out", path, fails=True).stderr
    assert read_tree(tmp_path) == before


def test_sigterm_leaves_no_partial_output(toy_model, tmp_path):
    command = [sys.executable, "-c", "from extractor.cli.main import main; main()", "link", "--input-format=jsonl"]
    with subprocess.Popen(
        [*command, "--model", toy_model, "--out", tmp_path / "out"], stdin=subprocess.PIPE
    ) as process:
        process.stdin.write(b'{"text": ""}\n')
        process.stdin.flush()
        while process.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.02)
        process.terminate()
        assert process.wait() == 143
    assert not any(tmp_path.iterdir())


def test_names_are_guessed_only_on_request(run_link, tmp_path):
    (tmp_path / "a.txt").write_text("ホゲホゲは東京駅を出た。")
    assert "ホゲホゲ" not in get_phrases(run_link("a.txt").stdout)
    anchors = json.loads(run_link("a.txt", "--guess-names").stdout)["anchors"]
    assert [anchor.get("guessed") for anchor in anchors if anchor["text"] in ("ホゲホゲ", "東京駅")] == [True, None]
