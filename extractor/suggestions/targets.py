"""Restricts suggestions to the links to some pages: those of --to and --orphans."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from extractor.anchor import Anchor
from extractor.arrays import MISSING
from extractor.errors import WikianchorError
from extractor.linking.extractor import Extractor
from extractor.linking.options import LinkOptions

# A title that occurs on more pages than this, and that no editor has linked, is an everyday word.
MAX_ORPHAN_MENTION_PAGES = 100


@dataclass(frozen=True, slots=True)
class TargetFilter:
    """The model learns from links, so it scores every mention of an orphan low. Its exact title is suggested anyway."""

    titles: frozenset[str]
    forced_titles: frozenset[str]

    def extend_options(self, options: LinkOptions) -> LinkOptions:
        return replace(options, allow=options.allow | self.forced_titles)

    def accepts(self, extractor: Extractor, options: LinkOptions, anchor: Anchor, text: str) -> bool:
        """`anchor` has offsets into `text`, and `options` are those before `extend_options`."""
        if anchor.title not in self.titles:
            return False
        if anchor.title not in self.forced_titles or anchor.text in options.allow:
            return True
        # The allow list ignores case and overrides the date filter.
        if not options.dates and extractor.model.language.is_date(anchor.text, text, anchor.start, anchor.end):
            return False
        is_title = anchor.text[1:] == anchor.title[1:] and anchor.text.casefold() == anchor.title.casefold()
        return is_title or anchor.score >= extractor.info.threshold


def create_target_filter(
    extractor: Extractor, options: LinkOptions, titles: Collection[str], orphans_only: bool
) -> TargetFilter | None:
    """Return the filter for the pages `titles` (all pages if empty), or None if it would accept every link."""
    if not titles and not orphans_only:
        return None
    knowledge_base = extractor.model.knowledge_base
    degrees, targets = knowledge_base.link_graph.inbound.degrees, knowledge_base.targets
    if orphans_only and not len(degrees):
        raise WikianchorError(
            "--orphans needs the link graph, which this model lacks. Build the tables again and train a new model."
        )
    if titles:
        selected = {_resolve_title(extractor, title) for title in titles}
        orphans = {title for title in selected if len(degrees) and not extractor.count_inbound_links(title)}
        selected, forced = orphans if orphans_only else selected, orphans
    else:
        target_ids = np.flatnonzero((degrees == 0) & (targets.page_ids != MISSING))
        selected = set(map(targets.titles.get_string, target_ids.tolist()))
        forced = {title for title in selected if not _is_everyday_word(extractor, title)}
    # An explicit threshold applies to every suggestion.
    return TargetFilter(frozenset(selected), frozenset(forced if options.threshold is None else ()))


def _resolve_title(extractor: Extractor, name: str) -> str:
    """`name` is a title, a redirect or a URL, or the path of a file in a site directory."""
    pages = [page for page in extractor.pages if name == page.url or f"/{name}".endswith(f"/{page.path}")]
    title = max(pages, key=lambda page: len(page.path)).title if pages else extractor.site.parse_url(name)
    if target := extractor.find_target(name) or (title and extractor.find_target(title)):
        return target.title
    phrase = extractor.lookup(name)
    hint = f" Did you mean {phrase.targets[0].title!r}?" if phrase and phrase.targets else ""
    raise WikianchorError(f"--to: the model has no page with the title {name!r}, or it is a disambiguation page.{hint}")


def _is_everyday_word(extractor: Extractor, title: str) -> bool:
    phrase = extractor.lookup(title)
    return phrase is not None and phrase.text_docs > MAX_ORPHAN_MENTION_PAGES
