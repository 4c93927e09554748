import pytest

from jobs.build.fingerprint import fingerprint_code

FILES = {
    "jobs/task.py": "def run():\n    from extractor.text import tokenizer\n",
    "extractor/text/__init__.py": "",
    "extractor/text/tokenizer.py": '"""Old."""\nimport re\n\n\ndef split():\n    """Old."""\n    return 1  # old\n',
    "extractor/text/data/words.toml": 'words = ["a"]  # old\n',
    "extractor/unused.py": "VALUE = 1\n",
}


def fingerprint_files(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    return fingerprint_code(["jobs.task"], root)


@pytest.mark.parametrize(
    ("old", "new", "is_changed"),
    [
        ("# old", "# new", False),
        ("Old.", "New\n    docstring.", False),
        ("return 1", "return (\n1)", False),
        ("VALUE = 1", "VALUE = 2", False),
        ("return 1", "return 2", True),
        ('["a"]', '["b"]', True),
    ],
)
def test_only_code_and_data_that_are_used_change_the_fingerprint(tmp_path, old, new, is_changed):
    edited = {name: content.replace(old, new) for name, content in FILES.items()}
    assert edited != FILES
    assert (fingerprint_files(tmp_path / "a", FILES) != fingerprint_files(tmp_path / "b", edited)) == is_changed


def test_a_moved_module_is_still_included(tmp_path):
    moved = {"jobs/task.py": "import extractor.other.name\n", "extractor/other/name.py": "VALUE = 1\n"}
    edited = moved | {"extractor/other/name.py": "VALUE = 2\n"}
    assert fingerprint_files(tmp_path / "a", moved) != fingerprint_files(tmp_path / "b", edited)
