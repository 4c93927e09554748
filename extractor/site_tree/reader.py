"""Reads a directory as the input of a build."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from extractor.errors import WikianchorError
from extractor.formats.spans import Link
from extractor.site import Site
from extractor.site.layout import SiteLayout
from extractor.site.settings import parse_site_settings
from extractor.site.titles import normalize_page_title
from extractor.site_tree import description
from extractor.site_tree.content import extract_content
from extractor.site_tree.generators import Generator, find_generator
from extractor.site_tree.index import IndexedPage, PageIndex, get_wikilink_name
from extractor.site_tree.pages import PageFile, read_page_file
from extractor.site_tree.styles import Address, LinkStyle, find_matching_styles, select_style
from extractor.site_tree.titles import assign_titles

SAMPLE_PAGE_COUNT = 500  # for the link style and the language
SAMPLE_LENGTH = 1000  # characters of each page
SAMPLE_LINK_COUNT = 20  # of each page


class PageContent(NamedTuple):
    """A published page. Its links are sorted, disjoint, half-open spans of `text`, and their targets are titles."""

    title: str
    aliases: list[str]
    path: str  # relative to the content directory
    url: str
    text: str
    link_starts: list[int]
    link_ends: list[int]
    link_targets: list[str]


class SiteDirectory(NamedTuple):
    site: Site
    pages: list[PageContent]
    draft_count: int


def list_site_files(root: Path) -> list[Path]:
    """Return the absolute paths of the page files and the generator's configuration files."""
    generator = find_generator(root.resolve())
    return [*generator.config_paths, *(generator.content_directory / path for path in _list_pages(generator, root))]


def read_site_directory(
    root: Path, base_url: str | None = None, settings: Mapping[str, Any] | None = None, encoding: str | None = None
) -> SiteDirectory:
    """Read the site at `root`: a project, its content directory or a part of that. `settings` is the [site] table."""
    overrides = parse_site_settings(settings or {})
    base_url = base_url or (overrides.article_url or "").removesuffix("$1")
    base_url = base_url and description.validate_base_url(base_url)
    generator = find_generator(root.resolve(), overrides.language)
    paths = _list_pages(generator, root)
    files = [file for path in paths if (file := read_page_file(generator, path, encoding))]
    if not files:
        raise WikianchorError(f"{root} has no published page: all {len(paths):,} files are drafts.")
    if not (base_url := base_url or description.parse_base_url(generator.base_url)):
        destinations = (link.destination for file in files for link in (*file.links, *file.navigation_links))
        base_url = description.infer_base_path(destinations, (file.address.url_path for file in files))

    url_aliases = tuple((alias, file.address.path) for file in files for alias in file.url_aliases)
    # Pages are identified by path until they have titles, which depend on the link style.
    index = PageIndex((IndexedPage(file.address.path, file.address) for file in files), base_url, url_aliases)
    markdown_style = select_style(_collect_votes(files, "markdown", index, generator), generator.markdown_link_style)
    html_style = select_style(_collect_votes(files, "html", index, generator), generator.html_link_style)
    layout = SiteLayout(
        generator=generator.name,
        base_url=base_url,
        markdown_link_style=markdown_style.value,
        html_link_style=html_style.value,
        url_aliases=url_aliases,
    )
    language = description.detect_language(
        "".join(file.names.title + file.text[:SAMPLE_LENGTH] for file in _sample_files(files)),
        [generator.language] if generator.language else (file.declared_language for file in files),
    )
    site = description.create_site(generator, layout, language, settings or {})
    pages = list(
        _resolve_pages(files, index, site.primary_language, has_named_files=markdown_style == LinkStyle.WIKILINK)
    )
    return SiteDirectory(site, pages, len(paths) - len(files))


def _list_pages(generator: Generator, root: Path) -> list[str]:
    if not root.is_dir():
        raise WikianchorError(f"{root}: no such directory.")
    if paths := generator.list_pages(root.resolve()):
        return paths
    directory = root if root.resolve().is_relative_to(generator.content_directory) else generator.content_directory
    raise WikianchorError(f"{directory} contains no Markdown or HTML page.")


def _sample_files(files: Sequence[PageFile]) -> Sequence[PageFile]:
    return files[:: len(files) // SAMPLE_PAGE_COUNT + 1]


def _collect_votes(
    files: Sequence[PageFile], page_format: str, index: PageIndex, generator: Generator
) -> Iterator[list[LinkStyle]]:
    """Yield the styles that each internal link fits. Menus count only if the content has no such link."""
    files = [file for file in files if file.format == page_format]
    for get_links in (lambda file: file.links, lambda file: file.navigation_links):
        has_votes = False
        for file in _sample_files([file for file in files if get_links(file)]):
            links = (link for link in get_links(file) if (link.kind == "html") == (page_format == "html"))
            resolved = [(link, *index.resolve_link(link, file.address)) for link in links]
            for link, page, style in [item for item in resolved if item[1] or item[2]][:SAMPLE_LINK_COUNT]:
                if style is None and page:
                    has_votes = True
                    yield find_matching_styles(link.destination, file.address, page.address, index.base_url)
                elif style and page and generator.name != "github_wiki":
                    has_votes = True
                    yield [style]
        if has_votes:
            return


def _resolve_pages(
    files: Sequence[PageFile], index: PageIndex, language: str, *, has_named_files: bool
) -> Iterator[PageContent]:
    names = assign_titles([file.names for file in files], language, has_named_files=has_named_files)
    title_by_path = {file.address.path: title for file, (title, _) in zip(files, names, strict=True)}
    title_by_name = {name.casefold(): title for title, aliases in names for name in (title, *aliases)}

    def find_target(link: Link, origin: Address) -> str | None:
        if page := index.resolve_link(link, origin).page:
            return title_by_path[page.address.path]
        name = normalize_page_title(get_wikilink_name(link)).casefold()
        return title_by_name.get(name) if link.kind == "wikilink" else None

    for file, (title, aliases) in zip(files, names, strict=True):
        targets = (find_target(link, file.address) for link in file.links)
        links = zip(file.links, (None if target == title else target for target in targets), strict=True)
        url = index.base_url + quote(file.address.url_path)
        yield PageContent(
            title, aliases, file.address.path, url, *extract_content(file.text, file.linkable_mask, links)
        )
