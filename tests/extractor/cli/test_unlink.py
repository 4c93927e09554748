import re
import subprocess
from pathlib import Path

import pytest

TEXT = "東海道新幹線は東京駅を出た。"
TEMPLATES = {"a.html": "<p>{}</p>\r\n", "a.md": "# 題\n\n{}\n", "a.wiki": "== 題 ==\n{}"}


def find_link(path):
    return re.search(r"<a [^>]*>東京駅</a>|\[\[東京駅]]|\[東京駅]\(.*?\)", path.read_text())[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "euc-jp", "iso-2022-jp", "utf-16"])
@pytest.mark.parametrize("destination", [["--in-place"], ["--out-dir", "out"]])
def test_every_byte_is_restored(run_link, run_command, read_tree, encoding, destination):
    Path("site").mkdir()
    for name, template in TEMPLATES.items():
        Path("site", name).write_bytes(template.format(TEXT).encode(encoding).replace(b"\x1b(B", b"\x1b(J"))
    before, linked = read_tree(Path("site")), Path("out" if "out" in destination else "site")
    run_link("site", "--encoding", encoding, *destination)
    assert all(data != before[name] for name, data in read_tree(linked).items())
    run_command("unlink", linked, "--in-place")
    assert read_tree(linked, with_records=True) == before
    assert not (linked / ".wikianchor-links").exists()


def test_declared_iso_2022_jp_round_trips(run_link, run_command):
    data = f'<meta charset="ISO-2022-JP"><p>{TEXT}</p>'.encode("iso2022_jp")
    Path("a.html").write_bytes(data)
    run_link("a.html", "--in-place")
    assert ">東京駅</a>を出た。" in Path("a.html").read_text("iso2022_jp")
    run_command("unlink", "a.html", "--in-place")
    assert Path("a.html").read_bytes() == data


@pytest.mark.parametrize("name", TEMPLATES)
def test_the_authors_links_survive_edits_and_several_runs(run_link, run_command, tmp_path, name):
    path = tmp_path / "site/posts" / name
    path.parent.mkdir(parents=True)
    path.write_text(f"序文。\n\n{TEXT}\n\n結び。")
    run_link("site", "--in-place", "--max-links", "1", "--allow", write_list("東京駅"))
    first, linked, last = path.read_text().split("\n\n")
    authored = f"私は{find_link(path)}が好きだ。"
    path.write_text("\n\n".join([authored, last, linked.replace("出た", "発車した"), first]))
    assert "Added 0" not in run_link(path, "--in-place").stderr
    run_command("unlink", "site/posts", "--in-place")
    assert path.read_text() == "\n\n".join([authored, "結び。", TEXT.replace("出た", "発車した"), "序文。"])


def write_list(phrase):
    Path("list").write_text(phrase)
    return "list"


def test_renamed_files_and_lines_moved_to_another_file(run_link, run_command, read_tree, tmp_path):
    Path("a.md").write_text("東京駅で友人に会った。\n\n東海道新幹線に乗った。\n")
    Path("b.md").write_text("昨日は東京駅まで歩いた。\n")
    run_link(".", "--in-place")
    first, second = Path("a.md").read_text().split("\n\n")
    Path("a.md").write_text(first)
    Path("c.md").write_text(second)
    Path("sub").mkdir()
    Path("b.md").rename("sub/d.md")
    run_command("unlink", ".", "--in-place")
    assert {name: data.decode() for name, data in read_tree(tmp_path, with_records=True).items()} == {
        "a.md": "東京駅で友人に会った。",
        "c.md": "東海道新幹線に乗った。\n",
        "sub/d.md": "昨日は東京駅まで歩いた。\n",
    }


def test_deleting_a_linked_file_does_not_affect_an_authors_identical_line(run_link, run_command):
    authored = "昨日は[[東京駅]]まで歩いた。"
    Path("a.wiki").write_text("昨日は東京駅まで歩いた。")
    Path("b.wiki").write_text(authored)
    run_link(".", "--in-place", "--threshold", "1", "--allow", write_list("東京駅"))
    assert Path("a.wiki").read_text() == authored
    Path("a.wiki").unlink()
    run_command("unlink", ".", "--in-place")
    assert Path("b.wiki").read_text() == authored


def test_an_edited_link_is_kept_and_reported(run_link, run_command):
    Path("a.wiki").write_text("東京駅")
    run_link("a.wiki", "--in-place")
    Path("a.wiki").write_text("[[丸の内|東京駅]]")
    assert "the link on 東京駅 was edited" in run_command("unlink", "a.wiki", "--in-place").stderr
    assert Path("a.wiki").read_text() == "[[丸の内|東京駅]]"


def test_previews_and_skipped_files_keep_the_records(run_link, run_command, read_tree, site):
    original = read_tree(site)
    run_link(site, "--in-place")
    linked = read_tree(site, with_records=True)
    assert "--in-place" in run_command("unlink", site, fails=True).stderr
    patch = run_command("unlink", site, "--diff", "--check", fails=True).stdout_bytes
    subprocess.run(["git", "apply", "--check"], input=patch, check=True)
    (site / "index.HTML").chmod(0o444)
    assert "read-only" in run_command("unlink", site, "--in-place", "--exclude", "*.md").stderr
    assert read_tree(site, with_records=True) == linked
    (site / "index.HTML").chmod(0o644)
    run_command("unlink", site.rename("moved"), "--in-place")
    assert read_tree(Path("moved"), with_records=True) == original


def test_a_corrupt_record_changes_nothing(run_link, run_command, read_tree, site):
    run_link(site, "--in-place")
    next((site / ".wikianchor-links").iterdir()).write_text("<<<<<<< HEAD")
    linked = read_tree(site)
    assert "not a valid record" in run_command("unlink", site, "--in-place", fails=True).stderr
    assert read_tree(site) == linked
