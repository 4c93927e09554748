import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
IMPORT = re.compile(r"^from (?:extractor|jobs)[\w.]* import .+", re.MULTILINE)


@pytest.mark.parametrize("statement", sorted({line for page in PAGES for line in IMPORT.findall(page.read_text())}))
def test_a_documented_import_works(statement):
    namespace = {}
    exec(statement, namespace)
    assert namespace.keys() >= set(statement.partition(" import ")[2].split(", "))
