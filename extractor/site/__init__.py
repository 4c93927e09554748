"""The titles, namespaces and URLs of one site."""

from extractor.site.defaults import CATEGORY_NAMESPACE, FILE_NAMESPACE, MAIN_NAMESPACE, TEMPLATE_NAMESPACE
from extractor.site.detection import read_site
from extractor.site.jawiki import JAPANESE_WIKIPEDIA
from extractor.site.site import Site, SitePage
from extractor.site.siteinfo import SITEINFO_QUERY

__all__ = [
    "CATEGORY_NAMESPACE",
    "FILE_NAMESPACE",
    "JAPANESE_WIKIPEDIA",
    "MAIN_NAMESPACE",
    "SITEINFO_QUERY",
    "TEMPLATE_NAMESPACE",
    "Site",
    "SitePage",
    "read_site",
]
