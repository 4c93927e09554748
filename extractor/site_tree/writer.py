"""Writes the links of one page in the style of its site."""

import html
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from extractor.anchor import Anchor
from extractor.formats.syntax import load_syntax
from extractor.site import Site
from extractor.site_tree.index import PageIndex
from extractor.site_tree.styles import TEMPLATES, Address, LinkStyle, format_destination

_UNSAFE_IN_WIKILINK = re.compile(r"[\[\]|#^\\\n*`<>&{}$]|(?<!\w)_|_(?!\w)")
_BLOCK = re.compile(r"(?:^[^\S\n]*+\S.*+\n?)++", re.MULTILINE)
_DELIMITER_ROW = re.compile(r"^(?=.*\|)[> \t|:]*+-[- \t|:]*+\r?$", re.MULTILINE)


@dataclass
class LinkWriter:
    site: Site
    index: PageIndex
    style: LinkStyle
    origin: Address | None
    source: str
    input_format: str

    def format_link(self, label: str, anchor: Anchor) -> tuple[str, str]:
        """Return the markup before and after `label`."""
        target = None if anchor.is_external else self.index.by_title.get(anchor.title)
        if target is None:
            return load_syntax(self.input_format).format_link(label, anchor, self.site)
        style = self.style
        if style == LinkStyle.WIKILINK:
            name = self.index.get_shortest_name(target)
            if not _UNSAFE_IN_WIKILINK.search(f"{name} {label}"):
                separator = "\\|" if self._is_in_table(anchor.start) else "|"
                return "[[" if label == name else f"[[{name}{separator}", "]]"
            style = LinkStyle.RELATIVE_FILE
        destination = format_destination(style, self.origin, target.address, self.index.base_url)
        if self.input_format == "markdown":
            return "[", f"]({destination})"
        # A template tag is evaluated before the HTML is parsed, so its quotes must stay as they are.
        is_template = style in TEMPLATES and destination.startswith("{")
        return f'<a href="{destination if is_template else html.escape(destination)}">', "</a>"

    def _is_in_table(self, offset: int) -> bool:
        return bisect_right(self._table_offsets, offset) % 2 == 1

    @cached_property
    def _table_offsets(self) -> list[int]:
        """The start and the end of each block that has a table, where an unescaped pipe would end a cell."""
        blocks = (block for block in _BLOCK.finditer(self.source) if _DELIMITER_ROW.search(block[0]))
        return [offset for block in blocks for offset in block.span()]
