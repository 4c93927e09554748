import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from jobs.build.command import build as build_command
from jobs.build.sources.site_directory import assign_page_ids

FILES = {
    "cats.md": "---\ntitle: Cats\naliases: [Felines]\n---\nThe cat is afraid of [a dog](pets/dogs.md).\n",
    "pets/dogs.md": "# Dogs\n\nA dog is a friend of the [[Felines]] and of [itself](dogs.md).\n",
    "draft.md": "---\ntitle: Unpublished\ndraft: true\n---\nThis is a page about [cats](cats.md).\n",
}


def test_a_directory_gives_the_tables_of_a_wiki_and_its_pages(build, read_tables, tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    stats, options = tmp_path / "stats", {"site_directory": tmp_path, "base_url": "https://pets.example/"}

    manifest = build([], stats, **options)

    tables, pages = read_tables(stats), pq.read_table(stats / "pages").to_pylist()
    assert [(page["title"], page["path"]) for page in pages] == [("Cats", "cats.md"), ("Dogs", "pets/dogs.md")]
    assert pages[1]["url"].startswith("https://pets.example/pets/dogs")
    cats, dogs = assign_page_ids(["cats.md", "pets/dogs.md"])
    assert {tuple(row.values()) for row in tables["links"]} == {(cats, dogs), (dogs, cats)}
    assert tables["redirects"] == [{"title": "Felines", "target": "Cats"}]
    assert {"a dog", "felines", "cats", "dogs"} <= {row["phrase"] for row in tables["phrases"]}
    assert (manifest.site.kind, manifest.complete) == ("directory", True)

    (tmp_path / "birds.md").write_text("# Birds\n\nA bird is not a friend of the [cats](cats.md).\n")
    assert build([], stats, reuse=str(stats), **options).counts["reused_articles"] == 2
    assert {cats, dogs} < {row["page_id"] for row in read_tables(stats)["articles"]}


def test_page_ids_are_distinct_after_a_hash_collision():
    first, second = assign_page_ids(["a.md", "a.md"])
    assert second == first + 1


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], "either --dump or --site"),
        (["--dump", "a.xml", "--site", "."], "either --dump or --site"),
        (["--dump", ""], "must not be empty"),
        (["--dump", "a.xml", "--base-url", "https://a.example/"], "need --site"),
        (["--site", ".", "--titles", "a.txt"], "need --dump"),
    ],
)
def test_conflicting_options_are_rejected(tmp_path, arguments, expected):
    result = CliRunner().invoke(build_command, ["--out", str(tmp_path / "stats"), *arguments])
    assert (result.exit_code, expected in result.output) == (1, True)
