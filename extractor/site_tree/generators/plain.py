"""Directories that no supported generator builds: plain Markdown or HTML, Obsidian vaults and GitHub wikis."""

import re
from pathlib import Path, PurePath

from extractor.formats import get_format
from extractor.site_tree.fields import Fields, read_config
from extractor.site_tree.generators.base import Generator
from extractor.site_tree.paths import remove_suffix
from extractor.site_tree.styles import LinkStyle

_TOOL_DIRECTORY = re.compile(r"(?:^|/)_(?:site|build|book|layouts|includes|templates)/\Z")
_OUTPUT_DIRECTORY = re.compile(r"(?:^|/)(?:public|site|dist|build|out|output|book)/")
_REPOSITORY_FILE = re.compile(r"(?:readme|license|changelog|contributing)\.[^/]+", re.IGNORECASE)
_THEME_CONTENTS = ("layouts", "layout", "templates", "theme.toml", "package.json")


class PlainDirectory(Generator):
    name = "plain"
    html_link_style = LinkStyle.RELATIVE_FILE

    def is_excluded(self, path: str) -> bool:
        if f"/{path}".endswith("/themes/"):
            themes = (self.content_directory / path).iterdir()
            return any((theme / name).exists() for theme in themes for name in _THEME_CONTENTS)
        return _TOOL_DIRECTORY.search(path) is not None

    def list_pages(self, directory: Path) -> list[str]:
        """Leave out the HTML under `public/` and the like, if there is Markdown that it was generated from."""
        paths = super().list_pages(directory)
        if not any(_is_markdown(path) and not _REPOSITORY_FILE.fullmatch(path) for path in paths):
            return paths
        return [path for path in paths if _is_markdown(path) or not _OUTPUT_DIRECTORY.search(path)]

    def get_url_path(self, path: str, fields: Fields) -> str:
        if fields.values or _is_markdown(path):
            return super().get_url_path(path, fields)
        return re.sub(r"(?:^|(?<=/))index\.\w+\Z", "", path)


class Obsidian(PlainDirectory):
    name = "obsidian"
    config_names = (".obsidian",)

    def apply_config(self) -> None:
        settings = self.project_directory / ".obsidian"
        self.config_paths = [path for name in ("app.json", "templates.json") if (path := settings / name).is_file()]
        for path in self.config_paths:
            self.config |= read_config(path)
        if not self.config.get_boolean("usemarkdownlinks"):
            self.markdown_link_style = LinkStyle.WIKILINK

    def is_excluded(self, path: str) -> bool:
        return path == f"{self.config.get_string('folder').strip('/')}/" or path.endswith(".excalidraw.md")


class GitHubWiki(PlainDirectory):
    """Its wikilinks have the label first, so new links are Markdown links."""

    name = "github_wiki"
    markdown_link_style = LinkStyle.RELATIVE_URL

    @classmethod
    def find_config(cls, directory: Path) -> Path | None:
        is_wiki = directory.suffix == ".wiki" or (directory / "_Sidebar.md").exists()
        return directory if is_wiki and (directory / "Home.md").exists() else None

    def is_excluded(self, path: str) -> bool:
        return PurePath(path).name.startswith("_")

    def get_url_path(self, path: str, fields: Fields) -> str:
        return remove_suffix(PurePath(path).name)


def _is_markdown(path: str) -> bool:
    return get_format(PurePath(path)) == "markdown"
