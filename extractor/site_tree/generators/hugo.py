"""Hugo and Zola, which share `content/`, `_index.md` and the name of their configuration file."""

import posixpath
import re
from datetime import date
from functools import cache
from pathlib import Path

from extractor.site_tree.fields import Fields, parse_date, read_config, read_front_matter
from extractor.site_tree.generators.base import Generator
from extractor.site_tree.paths import expand_permalink, format_directory_url, remove_index, remove_suffix, slugify
from extractor.site_tree.styles import LinkStyle

_INDEX_NAMES = ("index", "_index")
_CONFIG_SUFFIXES = ("toml", "yaml", "yml", "json")
_CONFIG_NAMES = [f"{stem}.{suffix}" for stem in ("hugo", "config") for suffix in _CONFIG_SUFFIXES]
_REMOVED_FROM_URL = re.compile(r"[^\w./\\#+~@%\s-]")


class Hugo(Generator):
    name = "hugo"
    config_names = (*_CONFIG_NAMES, *(f"config/_default/{name}" for name in _CONFIG_NAMES))
    markdown_link_style = html_link_style = LinkStyle.HUGO_RELREF

    @classmethod
    def find_config(cls, directory: Path) -> Path | None:
        """`config.toml` is a common name, so its contents must be Hugo's."""
        path = super().find_config(directory)
        if path is None or path.stem == "hugo":
            return path
        keys = rb"(?i)baseurl|languagecode|contentdir" + (rb"|title" if (directory / "content").is_dir() else b"")
        return path if re.search(keys, path.read_bytes()) else None

    def apply_config(self) -> None:
        for key in ("languages", "permalinks"):
            for suffix in _CONFIG_SUFFIXES:
                if (path := self.project_directory / "config" / "_default" / f"{key}.{suffix}").is_file():
                    self.config |= Fields({key: read_config(path).values})
                    self.config_paths.append(path)
        languages = self.config.get_table("languages")
        self._default_code = self.config.get_string("defaultcontentlanguage").lower() or "en"
        self._language_codes = set(languages.values)
        self._code = self.language.lower() if self.language.lower() in self._language_codes else self._default_code
        self.config |= languages.get_table(self._code)
        self._own_directory = self.config.get_string("contentdir")
        self.content_directory /= self._own_directory or "content"
        self.base_url = self.config.get_string("baseurl")
        self.language = self.language or self.config.get_string("languagecode", "defaultcontentlanguage")
        self._read_section = cache(self._read_section_fields)

    def is_excluded(self, path: str) -> bool:
        """Leave out the pages in other languages, and the files that are resources of a leaf bundle."""
        if path.endswith("/"):
            return self._is_leaf_bundle(posixpath.dirname(path.rstrip("/")))
        stem, code = self._split_language(path)
        directory, name = posixpath.split(stem)
        return code != self._code or (name != "index" and self._is_leaf_bundle(directory))

    def is_published(self, path: str, fields: Fields) -> bool:
        directory = posixpath.dirname(path)
        sections = [self._read_section(directory)]
        while directory:
            sections.append(self._read_section(directory := posixpath.dirname(directory)))
        for cascade in (cascade for section in sections for cascade in section.get_tables("cascade")):
            fields = fields if "_target" in cascade.values or "target" in cascade.values else cascade | fields
        build = fields.get_table("_build") | fields.get_table("build")
        start = fields.get_date("publishdate", "pubdate", "published", "date") or date.min
        return (
            super().is_published(path, fields)
            and not any(section.get_boolean("draft") for section in sections)
            and not fields.get_boolean("headless")
            and build.get_boolean("render") is not False
            and build.get_string("render") not in ("never", "link")
            and (start <= date.today() or bool(self.config.get_boolean("buildfuture")))
            and (fields.get_date("expirydate", "unpublishdate") or date.max) > date.today()
        )

    def get_url_path(self, path: str, fields: Fields) -> str:
        has_prefix = self._code != self._default_code or self.config.get_boolean("defaultcontentlanguageinsubdir")
        prefix = f"{self._code}/" if has_prefix and self._language_codes else ""
        if url := fields.get_string("url"):
            url = url.lstrip("/") if url.startswith("/") else prefix + url
            return url if posixpath.splitext(url)[1] else format_directory_url(url.rstrip("/"))
        stem = self._split_language(path)[0]
        is_section = posixpath.basename(stem) == "_index"
        url = remove_index(stem, _INDEX_NAMES)
        url = url if is_section or not url else self._apply_permalink(url, fields)
        url = re.sub(r"\s+", "-", _REMOVED_FROM_URL.sub("", url))
        url = url if self.config.get_boolean("disablepathtolower") else url.lower()
        if url and not is_section and self.config.get_boolean("uglyurls"):
            return f"{prefix}{url.rstrip('/')}.html"
        return prefix + (url if url.endswith(".html") else format_directory_url(url.rstrip("/")))

    def _apply_permalink(self, path: str, fields: Fields) -> str:
        directory, name = posixpath.split(path)
        section, slug, title = directory.partition("/")[0], fields.get_string("slug"), fields.get_string("title")
        permalinks = self.config.get_table("permalinks")
        pattern = (permalinks | permalinks.get_table("page")).get_string(section.lower() or "/")
        day = fields.get_date("date", "publishdate") or parse_date(name) or date.min
        values = {"year": f"{day.year}", "month": f"{day:%m}", "monthname": f"{day:%B}", "day": f"{day:%d}"}
        values |= {"section": section, "sections": directory, "title": title, "slug": slug or title}
        values |= dict.fromkeys(["filename", "contentbasename"], name)
        values |= dict.fromkeys(["slugorfilename", "slugorcontentbasename"], slug or name)
        return expand_permalink(pattern, values) if pattern else posixpath.join(directory, slug or name)

    def _split_language(self, path: str) -> tuple[str, str]:
        """Return `path` without its suffixes, and the language of the file: `a.ja.md` is ("a", "ja")."""
        stem, _, code = remove_suffix(path).rpartition(".")
        if stem and code.lower() in self._language_codes:
            return stem, code.lower()
        return remove_suffix(path), self._code if self._own_directory else self._default_code

    def _is_leaf_bundle(self, directory: str) -> bool:
        return bool(directory) and self._find_index(directory, "index") is not None

    def _read_section_fields(self, directory: str) -> Fields:
        path = self._find_index(directory, "_index")
        return read_front_matter(path) if path else Fields()

    def _find_index(self, directory: str, stem: str) -> Path | None:
        names = (f"{stem}.{self._code}.md", f"{stem}.md", f"{stem}.html")
        return next((path for name in names if (path := self.content_directory / directory / name).is_file()), None)


class Zola(Generator):
    name = "zola"
    config_names = ("zola.toml", "config.toml")
    markdown_link_style = LinkStyle.ZOLA

    @classmethod
    def find_config(cls, directory: Path) -> Path | None:
        path = super().find_config(directory) if (directory / "content").is_dir() else None
        return path if path and re.search(rb"(?m)^base_url\s*=", path.read_bytes()) else None

    def apply_config(self) -> None:
        self.content_directory /= "content"
        self.base_url = self.config.get_string("base_url")
        self.language = self.language or self.config.get_string("default_language")

    def get_url_path(self, path: str, fields: Fields) -> str:
        directory, name = posixpath.split(remove_index(path, _INDEX_NAMES))
        slug = slugify(fields.get_string("slug") or re.sub(r"^\d{4}-\d\d-\d\d[-_]", "", name))
        return format_directory_url(fields.get_string("path").strip("/") or posixpath.join(directory, slug))
