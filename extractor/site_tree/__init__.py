"""Reads a directory of Markdown or HTML as a site, and writes links between its pages."""

from extractor.site_tree.linker import ParsedPage, SiteLinker
from extractor.site_tree.reader import PageContent, SiteDirectory, list_site_files, read_site_directory

__all__ = ["PageContent", "ParsedPage", "SiteDirectory", "SiteLinker", "list_site_files", "read_site_directory"]
