"""The rules that generators share."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from extractor.formats import get_format
from extractor.site_tree.fields import Fields, read_config
from extractor.site_tree.paths import PAGE_FORMATS, format_directory_url, get_page_name, join_path, remove_index
from extractor.site_tree.styles import LinkStyle

DEPENDENCY_DIRECTORY = "node_modules"
OUTPUT_MARKER = ".wikianchor-output"  # marks an --out-dir that is inside an input directory
_MARKER_FILES = (OUTPUT_MARKER, "pyvenv.cfg")


class Generator:
    """One project. Each `path` parameter is a POSIX path relative to `content_directory`."""

    name: ClassVar[str]
    config_names: ClassVar[tuple[str, ...]] = ()
    markdown_link_style = LinkStyle.RELATIVE_FILE
    html_link_style = LinkStyle.RELATIVE_URL

    def __init__(self, project_directory: Path, config_path: Path | None, language: str | None) -> None:
        self.project_directory = self.content_directory = project_directory
        self.config_paths = [config_path] if config_path and config_path.is_file() else []
        self.config = Fields()
        for path in self.config_paths:
            if path.suffix in (".toml", ".yaml", ".yml", ".json"):
                self.config = read_config(path)
        self.language = language or ""
        self.base_url = ""
        self.apply_config()
        self.content_directory = self.content_directory.resolve()

    @classmethod
    def find_config(cls, directory: Path) -> Path | None:
        return next((path for name in cls.config_names if (path := directory / name).exists()), None)

    def apply_config(self) -> None:
        """Set the attributes that depend on `config`."""

    def is_excluded(self, path: str) -> bool:
        """Return whether the file, or the directory if `path` ends with a slash, is no source of pages."""
        return False

    def is_published(self, path: str, fields: Fields) -> bool:
        return not (
            fields.get_boolean("draft")
            or fields.get_string("status").lower() == "draft"
            or False in map(fields.get_boolean, ("published", "publish", "permalink"))
            or fields.get_string("redirect_to")
            or "_drafts" in path.split("/")
            or remove_index(path) == "404"
        )

    def get_url_path(self, path: str, fields: Fields) -> str:
        """Return the page's URL relative to the base URL, not percent-encoded."""
        url, slug = fields.get_string("permalink", "url"), fields.get_string("slug")
        if url and "://" not in url and "{" not in url:
            return url.lstrip("/")
        if slug:
            return format_directory_url((join_path(remove_index(path), slug) or "") if get_page_name(path) else "")
        return format_directory_url(remove_index(path))

    def list_pages(self, directory: Path) -> list[str]:
        """Return the paths of the page files under `directory`, drafts included."""
        start = directory if directory.is_relative_to(self.content_directory) else self.content_directory
        return list(self._walk_directory(start, format_directory_url("/".join(self._get_parts(start)))))

    def has_source_directory(self, directory: Path) -> bool:
        if not directory.is_relative_to(self.content_directory):
            return self.content_directory.is_relative_to(directory)
        parts = self._get_parts(directory)
        return not any(self._is_skipped("/".join(parts[: index + 1]) + "/") for index in range(len(parts)))

    def _get_parts(self, directory: Path) -> tuple[str, ...]:
        return directory.relative_to(self.content_directory).parts

    def _walk_directory(self, directory: Path, prefix: str) -> Iterator[str]:
        for child in sorted(directory.iterdir()) if directory.is_dir() else ():
            path = prefix + child.name
            if child.info.is_dir(follow_symlinks=False):
                if not self._is_skipped(f"{path}/"):
                    yield from self._walk_directory(child, f"{path}/")
            elif child.info.is_file(follow_symlinks=False) and get_format(child) in PAGE_FORMATS:
                yield from () if self._is_skipped(path) else [path]

    def _is_skipped(self, path: str) -> bool:
        name = path.rstrip("/").rpartition("/")[2]
        if name.startswith(".") or name == DEPENDENCY_DIRECTORY or self.is_excluded(path):
            return True
        return path.endswith("/") and any((self.content_directory / path / file).exists() for file in _MARKER_FILES)
