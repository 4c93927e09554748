"""MkDocs."""

from pathspec import GitIgnoreSpec

from extractor.site_tree.fields import Fields
from extractor.site_tree.generators.base import Generator
from extractor.site_tree.paths import format_directory_url, remove_index, remove_suffix

_INDEX_NAMES = ("index", "readme")


class MkDocs(Generator):
    name = "mkdocs"
    config_names = ("mkdocs.yml", "mkdocs.yaml")

    def apply_config(self) -> None:
        config = self.config
        self.content_directory /= config.get_string("docs_dir") or "docs"
        self.base_url = config.get_string("site_url")
        self.language = self.language or config.get_table("theme").get_string("language", "locale")
        self._excluded = GitIgnoreSpec.from_lines(["/templates/", *config.get_string("exclude_docs").splitlines()])
        self._drafts = GitIgnoreSpec.from_lines(config.get_string("draft_docs").splitlines())
        self._theme_directory = self.project_directory / config.get_table("theme").get_string("custom_dir")

    def is_excluded(self, path: str) -> bool:
        file = self.content_directory / path
        if path.endswith("/"):
            return file == self._theme_directory
        return self._excluded.match_file(path) or (file.stem == "README" and file.with_name("index.md").exists())

    def is_published(self, path: str, fields: Fields) -> bool:
        return super().is_published(path, fields) and not self._drafts.match_file(path)

    def get_url_path(self, path: str, fields: Fields) -> str:
        if path.lower().endswith((".html", ".htm")):  # copied unchanged
            return path
        stem = remove_index(path, _INDEX_NAMES)
        if self.config.get_boolean("use_directory_urls") is not False:
            return format_directory_url(stem)
        return f"{stem}.html" if stem == remove_suffix(path) else f"{format_directory_url(stem)}index.html"
