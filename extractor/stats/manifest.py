"""`manifest.json`: the inputs and settings of a set of tables. It is written last, so it marks them as complete."""

from pathlib import Path

import msgspec
from msgspec import field

from extractor.errors import WikianchorError
from extractor.languages import get_stored_language
from extractor.site import JAPANESE_WIKIPEDIA, Site

FORMAT_VERSION = 2
SUPPORTED_FORMAT_VERSIONS = (1, 2)
MANIFEST_NAME = "manifest.json"
# Present while a build replaces the tables of a directory.
JOURNAL_NAME = "_publishing.json"


# Every field names its stored key, so that renaming an attribute does not change the format.
class Settings(msgspec.Struct, frozen=True):
    min_anchor_count: int = field(name="min_anchor_count")
    min_pair_docs: int = field(name="min_pair_docs")


class SourceFile(msgspec.Struct, frozen=True):
    name: str = field(name="name")
    size: int = field(name="bytes")
    sha256: str = field(name="sha256")


class Manifest(msgspec.Struct, frozen=True):
    format_version: int = field(name="format_version")
    build_id: str = field(name="build_id")  # equal for equal input, code and settings
    dump: list[SourceFile] = field(name="dump")
    dump_date: str | None = field(name="dump_date")
    complete: bool = field(name="complete")  # the source is the whole site, so a page that it lacks does not exist
    license: str = field(name="licence")
    tokenizer: dict[str, str] = field(name="tokenizer")
    parser: str = field(name="parser")  # equal if rows of `articles` can be reused
    settings: Settings = field(name="settings")
    counts: dict[str, int] = field(name="counts")  # what was read and skipped, and the row count of each table
    seconds: dict[str, float] = field(name="seconds")
    # Format 1 has none of the following keys.
    site: Site = field(name="site", default=JAPANESE_WIKIPEDIA)
    has_title_list: bool = field(name="has_title_list", default=False)
    title_lists: list[SourceFile] = field(name="title_lists", default_factory=list)

    def to_json(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self)).decode() + "\n"


class _FormatHeader(msgspec.Struct):
    format_version: int = field(name="format_version")


def parse_manifest(content: bytes, directory_name: str) -> Manifest:
    try:
        version = msgspec.json.decode(content, type=_FormatHeader).format_version
        if version not in SUPPORTED_FORMAT_VERSIONS:
            raise WikianchorError(
                f"{directory_name} has table format {version}, but this version reads formats 1 to {FORMAT_VERSION}. "
                "Upgrade wikianchor, or build the tables again with `wikianchor-jobs build`."
            )
        return msgspec.json.decode(content, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise WikianchorError(
            f"{directory_name} has a corrupt {MANIFEST_NAME} ({error}). "
            "Delete the tables and build them again with `wikianchor-jobs build`."
        ) from error


def read_manifest(directory: Path) -> Manifest:
    """Return the manifest of the tables in `directory`. Raise if this installation cannot use them."""
    if not (directory / MANIFEST_NAME).is_file():
        if (directory / JOURNAL_NAME).exists():
            raise WikianchorError(
                f"A build is replacing the tables in {directory}, or was interrupted while it did. "
                "Wait for it, or run the same `wikianchor-jobs build` command again."
            )
        raise WikianchorError(
            f"{directory} has no {MANIFEST_NAME}, so it contains no finished tables. "
            "Create them with `wikianchor-jobs build`."
        )
    manifest = parse_manifest((directory / MANIFEST_NAME).read_bytes(), str(directory))
    get_stored_language(manifest.site.language, manifest.tokenizer, directory)
    return manifest
