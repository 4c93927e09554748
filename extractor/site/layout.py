"""What a model records about a site that was built from a directory, to read and write its internal links."""

from msgspec import Struct, field


class SiteLayout(Struct, frozen=True, kw_only=True):
    generator: str = field(name="generator")
    base_url: str = field(name="base_url")  # absolute or root-relative; ends with a slash
    markdown_link_style: str = field(name="markdown_link_style")
    html_link_style: str = field(name="html_link_style")
    # (a former URL relative to `base_url`, the path of its page)
    url_aliases: tuple[tuple[str, str], ...] = field(name="url_aliases", default=())
