"""Eleventy. Its configuration is a program, so only string literals are read from it."""

import posixpath
import re
from functools import cache

from pathspec import GitIgnoreSpec

from extractor.site_tree.fields import Fields, read_config
from extractor.site_tree.generators.base import Generator
from extractor.site_tree.paths import format_directory_url, remove_index, remove_suffix, slugify
from extractor.site_tree.styles import LinkStyle

_OPTION = re.compile(
    r"""\b(?:set)?(input|output|includes|layouts|data|pathPrefix)(?:Directory\(|["']?\s*:)\s*["'`]([^"'`\n]*)["'`]""",
    re.IGNORECASE,
)
_EXPRESSION = re.compile(r"\{\{\s*([\w.]+)\s*(\|\s*slug(?:ify)?\s*)?\}\}")
_DATE_PREFIX = re.compile(r"\d{4}-\d\d-\d\d-")


class Eleventy(Generator):
    name = "eleventy"
    config_names = (".eleventy.js", "eleventy.config.js", "eleventy.config.mjs", "eleventy.config.cjs")
    markdown_link_style = html_link_style = LinkStyle.ROOT_URL

    def apply_config(self) -> None:
        options = Fields(dict(_OPTION.findall(self.config_paths[0].read_text("utf-8", "replace"))))
        self.content_directory = (self.project_directory / options.get_string("input")).resolve()
        self.base_url = options.get_string("pathprefix")
        self._excluded_directories = {
            (self.project_directory / (options.get_string("output") or "_site")).resolve(),
            *(
                (self.content_directory / (options.get_string(name) or f"_{name}")).resolve()
                for name in ("includes", "layouts", "data")
            ),
        }
        ignore_paths = [self.project_directory / name for name in (".eleventyignore", ".gitignore")]
        ignore_paths = [path for path in ignore_paths if path.is_file()]
        self.config_paths += ignore_paths
        lines = (line for path in ignore_paths for line in path.read_text("utf-8-sig", "replace").splitlines())
        self._ignored = GitIgnoreSpec.from_lines(line.removeprefix(".") if line[:2] == "./" else line for line in lines)
        self._read_directory_data = cache(self._read_data_files)

    def is_excluded(self, path: str) -> bool:
        file = self.content_directory / path
        project_path = file.relative_to(self.project_directory, walk_up=True).as_posix() + "/" * path.endswith("/")
        return file in self._excluded_directories or self._ignored.match_file(project_path)

    def is_published(self, path: str, fields: Fields) -> bool:
        """A page whose URL only the template engine can compute is no link target."""
        fields = self._read_directory_data(posixpath.dirname(path)) | fields
        is_paginated = "pagination" in fields.values
        return super().is_published(path, fields) and not is_paginated and "{" not in self.get_url_path(path, fields)

    def get_url_path(self, path: str, fields: Fields) -> str:
        fields = self._read_directory_data(posixpath.dirname(path)) | fields
        directory, name = posixpath.split(remove_index(path, ("index",)))
        if not (permalink := fields.get_string("permalink")):
            return format_directory_url(
                directory if name == posixpath.basename(directory) else posixpath.join(directory, name)
            )
        page = {"page.fileSlug": _DATE_PREFIX.sub("", name), "page.filePathStem": f"/{remove_suffix(path)}"}
        variables = fields | Fields(page)

        def evaluate_expression(match: re.Match[str]) -> str:
            value = variables.get_string(match[1].lower())
            if not value or (match[2] and not value.isascii()):  # the filter transliterates
                return match[0]
            return slugify(value) if match[2] else value

        url = re.sub("//+", "/", _EXPRESSION.sub(evaluate_expression, permalink))
        return re.sub(r"(?<=/)index\.html\Z", "", f"/{url}").lstrip("/")

    def _read_data_files(self, directory: str) -> Fields:
        """Return the data that the JSON files of `directory` and its parents give to the pages in it."""
        if not directory:
            return Fields()
        fields = self._read_directory_data(posixpath.dirname(directory))
        for suffix in (".json", ".11tydata.json"):
            if (path := self.content_directory / directory / f"{posixpath.basename(directory)}{suffix}").is_file():
                fields |= read_config(path)
        return fields
