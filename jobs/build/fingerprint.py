"""Digests of the code that produced a checkpoint or an `articles` row, so that neither is reused after a change.

The code is found by following imports, so a moved module stays included. It is hashed as a syntax tree without
docstrings, so comments and formatting have no effect.
"""

import ast
import hashlib
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import msgspec

SOURCE_ROOT = Path(__file__).parents[2]
PACKAGES = ("extractor", "jobs")


def compute_digest(*values: object) -> str:
    """Return 16 hexadecimal digits for `values`, which msgspec must be able to serialize."""
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:16]


def fingerprint_code(module_names: Iterable[str], root: Path = SOURCE_ROOT) -> str:
    """Return a digest of the modules, the project modules that they import, and the `data` directories beside those."""
    pending = [path for name in module_names for path in _find_module(name, root)]
    digests: dict[Path, str] = {}
    while pending:
        if (path := pending.pop()) not in digests:
            digests[path], imports = _analyze_module(path.read_bytes())
            pending += (path for name in imports for path in _find_module(name, root))
    data_files = {file for path in digests for file in (path.parent / "data").rglob("*") if file.is_file()}
    return compute_digest(sorted(digests.values()), sorted(map(_hash_data_file, data_files)))


def _find_module(name: str, root: Path) -> list[Path]:
    """Return the source file of a project module, or no file for a third-party module or an attribute."""
    base = root.joinpath(*name.split("."))
    candidates = [base.with_suffix(".py"), base / "__init__.py"] if name.partition(".")[0] in PACKAGES else []
    return [path for path in candidates if path.is_file()]


@cache
def _analyze_module(source: bytes) -> tuple[str, list[str]]:
    """Return the digest of `source` and the names that it imports, inside functions too."""
    tree = ast.parse(source, optimize=2)  # level 2 removes docstrings
    return compute_digest(ast.dump(tree)), list(_list_imports(tree))


def _list_imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _hash_data_file(path: Path) -> str:
    return compute_digest(tomllib.loads(path.read_text("utf-8")) if path.suffix == ".toml" else path.read_bytes())
