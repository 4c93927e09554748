"""Jekyll and Hexo, which share `_posts/` and the name of their configuration file."""

import posixpath
import re
from datetime import date
from fnmatch import fnmatchcase
from pathlib import Path

from extractor.site_tree.fields import Fields, parse_date
from extractor.site_tree.generators.base import Generator
from extractor.site_tree.paths import expand_permalink, format_directory_url, remove_suffix, slugify
from extractor.site_tree.styles import LinkStyle

_PERMALINK_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATE_PREFIX = re.compile(r"\d{4}-\d\d?-\d\d?-")
_REPOSITORY_FILE = re.compile(r"(?:readme|licen[cs]e|copying|code_of_conduct|contributing)\.\w+", re.IGNORECASE)


class Jekyll(Generator):
    name = "jekyll"
    config_names = ("_config.yml", "_config.yaml", "_config.toml")

    def apply_config(self) -> None:
        config = self.config
        self.content_directory /= config.get_string("source")
        base_path = config.get_string("baseurl").strip("/")
        self.base_url = f"{config.get_string('url').rstrip('/')}/{base_path}".removesuffix("/")
        self.language = self.language or config.get_string("lang", "locale")
        # The `link` tag prepends the base path in Jekyll 4, but not in Jekyll 3.
        style = LinkStyle.JEKYLL_RELATIVE_URL if base_path else LinkStyle.JEKYLL_LINK
        self.markdown_link_style = self.html_link_style = style
        self._collections = config.get_table("collections")
        self._source_names = {"_posts", "_drafts", *config.get_strings("include", "collections_dir")}
        self._source_names.update(f"_{name}" for name in self._collections.values)
        self._excluded = ["vendor", *config.get_strings("exclude", "destination")]

    def is_excluded(self, path: str) -> bool:
        path = path.rstrip("/")
        name = posixpath.basename(path)
        if name.startswith(("_", "#", "~")) and name not in self._source_names:
            return True
        return any(fnmatchcase(path, posixpath.normpath(pattern).lstrip("/")) for pattern in self._excluded)

    def is_published(self, path: str, fields: Fields) -> bool:
        if not fields.values and _REPOSITORY_FILE.fullmatch(path):
            return False
        fields, collection = self._apply_defaults(path, fields), self._get_collection(path)
        if collection == "posts":
            day = fields.get_date("date") or parse_date(posixpath.basename(path))
            has_output = day is not None and (day <= date.today() or bool(self.config.get_boolean("future")))
        else:
            has_output = not collection or bool(self._collections.get_table(collection).get_boolean("output"))
        return has_output and super().is_published(path, fields)

    def get_url_path(self, path: str, fields: Fields) -> str:
        fields, collection, stem = self._apply_defaults(path, fields), self._get_collection(path), remove_suffix(path)
        site_pattern = self.config.get_string("permalink") or "date"
        site_pattern = _PERMALINK_STYLES.get(site_pattern, site_pattern)
        ending = next((ending for ending in ("/", ":output_ext", ".html") if site_pattern.endswith(ending)), "")
        directory, name = posixpath.split(stem)
        if collection:
            default = site_pattern if collection == "posts" else f"/:collection/:path{ending}"
            pattern = self._collections.get_table(collection).get_string("permalink") or default
            directory, _, inner_path = stem.partition(f"_{collection}/")
        else:
            pattern, inner_path = "/:path/" if name == "index" else f"/:path/:basename{ending}", directory
        title = fields.get_string("slug") or _DATE_PREFIX.sub("", name, 1)
        categories = fields.get_strings("category", "categories")
        categories = (
            categories[0].split() if isinstance(fields.values.get("categories"), str) and categories else categories
        )
        values = _get_date_values(fields.get_date("date") or parse_date(name) or date.min) | {
            "categories": "/".join(dict.fromkeys([*directory.split("/"), *categories])).lower(),
            "title": re.sub(r"[^\w.~!$&'()+,;=@]+", "-", title).strip("-"),
            "slug": slugify(title),
            "name": slugify(name),
            "basename": name,
            "path": inner_path,
            "collection": collection,
            "output_ext": ".html",
        }
        return expand_permalink(fields.get_string("permalink") or pattern, values)

    def _get_collection(self, path: str) -> str:
        names = (part[1:] for part in path.split("/")[:-1] if part.startswith("_"))
        return next((name for name in names if name == "posts" or name in self._collections.values), "")

    def _apply_defaults(self, path: str, fields: Fields) -> Fields:
        values = Fields()
        for default in self.config.get_tables("defaults"):
            scope = default.get_table("scope")
            has_type = scope.get_string("type") in ("", self._get_collection(path) or "pages")
            if has_type and fnmatchcase(path, f"{scope.get_string('path').strip('./')}*"):
                values |= default.get_table("values")
        return values | fields


class Hexo(Generator):
    name = "hexo"
    config_names = ("_config.yml",)
    markdown_link_style = html_link_style = LinkStyle.ROOT_URL

    @classmethod
    def find_config(cls, directory: Path) -> Path | None:
        path = super().find_config(directory) if (directory / "source" / "_posts").is_dir() else None
        return path if path and not re.search(rb"(?m)^source:", path.read_bytes()) else None

    def apply_config(self) -> None:
        self.content_directory /= "source"
        self.base_url = self.config.get_string("url")
        self.language = self.language or self.config.get_string("language")

    def is_excluded(self, path: str) -> bool:
        return path.startswith("_") and not path.startswith(("_posts/", "_drafts/"))

    def get_url_path(self, path: str, fields: Fields) -> str:
        stem = remove_suffix(path)
        directory, name = posixpath.split(stem)
        if not path.startswith("_"):
            url = format_directory_url(directory) if name == "index" else f"{stem}.html"
            return fields.get_string("permalink").lstrip("/") or url
        values = {key: fields.get_string(key) for key in fields.values} | _get_date_values(
            fields.get_date("date") or date.min
        )
        values |= {"title": stem.partition("/")[2], "name": name, "post_title": slugify(fields.get_string("title"))}
        pattern = fields.get_string("permalink") or self.config.get_string("permalink") or ":year/:month/:day/:title/"
        return expand_permalink(pattern, values)


def _get_date_values(day: date) -> dict[str, str]:
    formats = {"year": "%Y", "short_year": "%y", "month": "%m", "day": "%d", "y_day": "%j"}
    values = {name: day.strftime(pattern) for name, pattern in formats.items()}
    return values | {"i_month": str(day.month), "i_day": str(day.day)}
