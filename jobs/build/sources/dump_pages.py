"""Converts the records of a dump to source pages, in a task."""

from collections.abc import Iterator
from functools import partial

from extractor.dump.pages import Page, read_page
from extractor.site import MAIN_NAMESPACE, TEMPLATE_NAMESPACE, Site
from extractor.wikitext import parse, read_template_page, resembles_disambiguation
from jobs.build.sources.dump_records import RecordReader
from jobs.build.sources.source import ArticleContent, PageKind, SourcePage, hash_page
from jobs.build.spark.parquet import Batches


def read_pages(read_records: RecordReader, site: Site, batches: Batches) -> Iterator[SourcePage]:
    for file_name, record in read_records(batches):
        page = read_page(record, file_name, site)
        yield _convert_page(page, file_name, site) if page else SourcePage(file_name, PageKind.END_OF_FILE)


def _convert_page(page: Page, file_name: str, site: Site) -> SourcePage:
    if page.namespace_id != MAIN_NAMESPACE:
        is_template = page.namespace_id == TEMPLATE_NAMESPACE
        template = read_template_page(page.title, page.wikitext, site) if is_template else None
        return SourcePage(
            file_name, PageKind.OTHER_NAMESPACE, page.page_id, timestamp=page.timestamp, template=template
        )
    if page.is_redirect:
        return SourcePage(file_name, PageKind.REDIRECT, page.page_id, page.title, page.redirect, page.timestamp)
    # UTF-16 is the cheapest encoding of a Python string with CJK characters.
    source_hash = hash_page(page.page_id, page.title, page.wikitext.encode("utf-16-le"))
    parse_page = partial(_parse_article, page, site)
    return SourcePage(
        file_name, PageKind.ARTICLE, page.page_id, page.title, None, page.timestamp, source_hash, parse_page
    )


def _parse_article(page: Page, site: Site) -> ArticleContent:
    parsed = parse(page.wikitext, site)
    return ArticleContent(
        parsed.text,
        parsed.link_starts,
        parsed.link_ends,
        parsed.link_targets,
        parsed.disambiguation,
        resembles_disambiguation(page.title, page.wikitext, parsed),
        parsed.templates,
    )
