"""Links documents with any model. For a directory site, it applies the location of each file and the site's style."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from extractor.anchor import Anchor
from extractor.formats import Insertion, LinkedDocument, ParsedDocument, link_documents, read_document, read_prose
from extractor.formats.spans import Link
from extractor.linking.options import LinkOptions
from extractor.linking.records import Reason
from extractor.site_tree.fields import Fields
from extractor.site_tree.index import IndexedPage, PageIndex, get_wikilink_name
from extractor.site_tree.locator import PageLocator
from extractor.site_tree.paths import PAGE_FORMATS, normalize_unicode
from extractor.site_tree.styles import TEMPLATES, Address, LinkStyle
from extractor.site_tree.titles import read_page_names
from extractor.site_tree.wording import STRUCTURAL_TITLES
from extractor.site_tree.writer import LinkWriter

if TYPE_CHECKING:
    from extractor.linking.extractor import Extractor

type LinkFormatter = Callable[[str, Anchor], tuple[str, str]]


class Location(NamedTuple):
    title: str | None
    address: Address | None = None
    root: Path | None = None  # the content directory, if the file is in a copy of the site
    is_page: bool = True  # False for a file that the generator does not process


class ParsedPage(NamedTuple):
    document: ParsedDocument
    writer: LinkWriter | None = None
    root: Path | None = None

    @property
    def text(self) -> str:
        return self.document.text


@dataclass(slots=True)
class LinkedPage(LinkedDocument):
    format_link: LinkFormatter | None = None

    def get_insertions(self, format_link: LinkFormatter | None = None) -> list[Insertion]:
        return super().get_insertions(format_link or self.format_link)


class SiteLinker:
    """It caches what it learns about the file system, so create one for each run over files."""

    def __init__(self, extractor: Extractor) -> None:
        self._extractor, self._layout = extractor, extractor.site.layout
        base_url, url_aliases = (self._layout.base_url, self._layout.url_aliases) if self._layout else ("/", ())
        pages = (
            IndexedPage(page.title, Address(page.path, unquote(page.url.removeprefix(base_url))))
            for page in extractor.pages
        )
        self._index = PageIndex(pages, base_url, url_aliases)
        self._locator = PageLocator(self._index, extractor.site.language)

    def select_pages(self, paths: Collection[Path], directory: Path) -> set[Path]:
        """Return the `paths`, which were found under `directory`, that are neither themes nor generated output."""
        if self._layout is None:
            return set(paths)
        root = directory.resolve()
        by_file = {root / path.relative_to(directory): path for path in paths}
        return {by_file[file] for file in self._locator.select_pages(by_file, root)}

    def read_document(
        self,
        source: str,
        input_format: str,
        headline: str | None = None,
        id: str | int | None = None,
        *,
        path: Path | None = None,
        title: str | None = None,
        excluded_sections: Collection[str] = (),
    ) -> ParsedPage:
        """Parse `source`, the contents of the file `path` if there is one, as `formats.read_document` does."""
        site, layout = self._extractor.site, self._layout
        read = partial(
            read_document, source, input_format, headline, id, site=site, excluded_sections=excluded_sections
        )
        if layout is None or input_format not in PAGE_FORMATS:
            return ParsedPage(read(title=title))
        location = self._locate_page(source, input_format, path and path.resolve(), title)
        style = LinkStyle(layout.markdown_link_style if input_format == "markdown" else layout.html_link_style)
        if not location.is_page:
            style = LinkStyle.ABSOLUTE_URL
        elif layout.generator == "jekyll" and style in TEMPLATES and not source.lstrip("\ufeff").startswith("---"):
            style = LinkStyle.RELATIVE_FILE if input_format == "markdown" else LinkStyle.ROOT_URL  # Liquid is off
        document = read(title=location.title, resolve_link=partial(self._resolve_link, location.address))
        writer = LinkWriter(site, self._index, style, location.address, source, input_format)
        return ParsedPage(document, writer, location.root)

    def link_documents(self, pages: Sequence[ParsedPage], options: LinkOptions, explain: bool) -> list[LinkedDocument]:
        if self._layout:
            options = self._block_structural_titles(options)
        documents = link_documents(self._extractor, [page.document for page in pages], options, explain)
        for index, (page, document) in enumerate(zip(pages, documents, strict=True)):
            if page.writer:
                self._remove_broken_links(document, page.root)
                values = {field.name: getattr(document, field.name) for field in fields(document)}
                documents[index] = LinkedPage(**values, format_link=page.writer.format_link)
        return documents

    def _block_structural_titles(self, options: LinkOptions) -> LinkOptions:
        """Never link a title like "About" as a phrase, unless the site's authors or `options` do."""
        requested = {phrase.strip().lower() for phrase in (*options.allow, *options.glossary)}
        phrases = [phrase for phrase in self._unlinked_structural_titles if phrase not in requested]
        return replace(options, glossary={**dict.fromkeys(phrases), **options.glossary}) if phrases else options

    @cached_property
    def _unlinked_structural_titles(self) -> list[str]:
        infos = {phrase: self._extractor.lookup(phrase) for phrase in STRUCTURAL_TITLES}
        return [phrase for phrase, info in infos.items() if info and not info.anchor_count]

    def _locate_page(self, source: str, input_format: str, file: Path | None, title: str | None) -> Location:
        root = file and self._locator.find_root(file.parent)
        path = file.relative_to(root).as_posix() if file and root else None
        if page := self._index.by_path.get(normalize_unicode(path or "")):
            return Location(title or page.title, page.address, root)
        if file and not root and self._locator.is_outside_content(file):
            return Location(title, is_page=False)
        prose = read_prose(source, input_format, resolve_link=lambda link: None)
        front_matter = Fields(prose.front_matter)
        names = read_page_names(path or (file.name if file else ""), prose, front_matter)
        if not root:
            page = self._index.by_title.get(self._extractor.resolve(title)) if title else None
            if page := page or self._locator.identify_page(file, names):
                return Location(title or page.title, page.address)
            path = self._locator.infer_path(file) if file else None
        if file is None or path is None:
            return Location(title or names.title if file or names.declared_title or names.heading else title)
        url_path = self._locator.find_generator(root or file.parent).get_url_path(path, front_matter)
        return Location(title or names.title, Address(path, url_path), root)

    def _resolve_link(self, origin: Address | None, link: Link) -> str | None:
        if page := self._index.resolve_link(link, origin).page:
            return page.title
        target = self._extractor.find_target(get_wikilink_name(link)) if link.kind == "wikilink" else None
        return target.title if target else None

    def _remove_broken_links(self, document: LinkedDocument, root: Path | None) -> None:
        """Remove the anchors whose targets are not, or are no longer, published pages."""

        def has_target(anchor: Anchor) -> bool:
            if anchor.is_external or anchor.guessed:
                return True
            page = self._index.by_title.get(anchor.title)
            return page is not None and (root is None or self._locator.is_available(root, page.address.path))

        starts = {anchor.start for anchor in document.anchors if not has_target(anchor)}
        document.anchors = list(filter(has_target, document.anchors))
        document.text_anchors = list(filter(has_target, document.text_anchors))
        for candidate in document.candidates or ():
            if candidate.linked and candidate.start in starts:
                candidate.linked, candidate.reason = False, Reason.NO_TARGET
