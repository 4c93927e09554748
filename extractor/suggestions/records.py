"""The lines of the output. A link has the field names and the semantics of Wikimedia's add-a-link service."""

from collections.abc import Sequence

from msgspec import Struct, field

from extractor.anchor import Anchor
from extractor.wikitext.text_nodes import MASK

CONTEXT_LENGTH = 10


class SuggestedLink(Struct, kw_only=True):
    text: str = field(name="link_text")  # as it is written in the source
    target: str = field(name="link_target")
    score: float = field(name="score")
    source_offset: int = field(name="wikitext_offset")  # in code points
    match_index: int = field(name="match_index")  # the number of earlier occurrences of `text` in top-level text
    link_index: int = field(name="link_index")  # the rank by `source_offset`
    context_before: str = field(name="context_before")
    context_after: str = field(name="context_after")
    url: str = field(name="url")


class PageSuggestions(Struct, kw_only=True, omit_defaults=True):
    title: str = field(name="title")
    page_id: int | None = field(name="page_id")
    revision_id: int | None = field(name="revision_id")
    path: str | None = field(name="path", default=None)  # of a file in a site directory
    existing_link_count: int = field(name="existing_link_count")
    text_length: int = field(name="text_length")
    links: list[SuggestedLink] = field(name="links")

    @property
    def link_density(self) -> float:
        """Existing links per character. Adding 1 ranks a long page without links before a short one."""
        return (self.existing_link_count + 1) / self.text_length


def create_links(anchors: Sequence[Anchor], plain_text: str, top_level_text: str) -> list[SuggestedLink]:
    """Describe `anchors`, which are sorted. Both texts are the source with MASK for what they do not include."""
    links = []
    searches: dict[str, tuple[int, int]] = {}  # by phrase: the offset searched up to, and the matches before it
    for link_index, anchor in enumerate(anchors):
        offset, match_count = searches.get(anchor.text, (0, 0))
        match_count += top_level_text.count(anchor.text, offset, anchor.start)
        searches[anchor.text] = anchor.start, match_count
        links.append(
            SuggestedLink(
                text=anchor.text,
                target=anchor.title,
                score=anchor.score,
                source_offset=anchor.start,
                match_index=match_count,
                link_index=link_index,
                context_before=plain_text[max(anchor.start - CONTEXT_LENGTH, 0) : anchor.start].rpartition(MASK)[2],
                context_after=plain_text[anchor.end : anchor.end + CONTEXT_LENGTH].partition(MASK)[0],
                url=anchor.url,
            )
        )
    return links
