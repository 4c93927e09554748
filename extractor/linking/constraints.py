"""The caller's options and the rules of linking, applied to the decoded links of one document.

They come after decoding, so that blocking 東京大学 does not get its 東京 linked. A document's existing links are
applied after its repeats, so that a second run adds nothing.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from extractor.languages.language import Language
from extractor.linking.links import SelectedLink
from extractor.linking.options import LinkOptions
from extractor.linking.phrase_lists import PhraseLists
from extractor.linking.queries import Query
from extractor.linking.records import LINKED_REASONS, Reason
from extractor.linking.targets import TargetResolver


@dataclass(frozen=True, slots=True)
class Constraints:
    language: Language
    resolver: TargetResolver
    options: LinkOptions
    lists: PhraseLists
    threshold: float

    def apply(self, query: Query, links: Sequence[SelectedLink]) -> list[SelectedLink]:
        """Return `links` with their final reasons, less the later mentions of a phrase that has one already."""
        own_title = query.title and self.resolver.resolve_title(query.title)
        own_key = query.title and self.language.get_match_key(query.title)
        has_lists = bool(self.lists.blocked_phrases) or self.lists.forced_phrases is not None
        decided, names, named_phrases = [], [], set()
        for link, is_excluded in zip(links, _find_overlaps(links, query.excluded), strict=True):
            if link.phrase_index in named_phrases and not self.options.every_mention:
                continue
            decided.append(link)
            if has_lists:
                self._apply_lists(link)
            if link.reason is Reason.BLOCKED:
                continue
            if not link.targets:
                link.reason = Reason.NO_TARGET
            elif link.targets[0].title == own_title or (link.key == own_key and link.reason is Reason.LINKED):
                link.reason = Reason.SELF_LINK
            elif is_excluded:
                link.reason = Reason.EXCLUDED
            elif self.language.is_name_part(query.text, link.start, link.end, link.targets[0].title):
                link.reason = Reason.NAME_PART
            elif (
                link.reason is Reason.LINKED
                and not self.options.dates
                and self.language.is_date(link.phrase, query.text, link.start, link.end)
            ):
                link.reason = Reason.DATE
            else:
                names.append(link)
                named_phrases.add(link.phrase_index)
        self._drop_repeats(query.text, names)
        self._drop_existing(query, names)
        self._drop_over_limit(query, names)
        return decided

    def _apply_lists(self, link: SelectedLink) -> None:
        if entry := self.lists.glossary.get(link.key):
            others = tuple(
                target for target in link.targets if target.title != entry.target.title and not link.is_guessed
            )
            link.targets, link.score, link.reason = (entry.target, *others), 1.0, Reason.GLOSSARY
            link.is_external, link.is_guessed = entry.is_external, False
        elif link.key in self.lists.allowed_phrases:
            link.reason = Reason.ALLOWED
        if link.key in self.lists.blocked_phrases:
            link.reason = Reason.BLOCKED
        elif self.lists.blocked_titles and link.targets:
            self._drop_blocked_targets(link)

    def _drop_blocked_targets(self, link: SelectedLink) -> None:
        """The next target takes over if its own score reaches the threshold."""
        best = link.targets[0]
        targets = tuple(
            target
            for target in link.targets
            if self.language.get_match_key(target.title) not in self.lists.blocked_titles
        )
        if not targets or targets[0] is not best:
            score = link.score * targets[0].probability / best.probability if targets else 0
            if (
                not targets
                or link.reason is Reason.GLOSSARY
                or (score < self.threshold and link.reason is Reason.LINKED)
            ):
                link.reason = Reason.BLOCKED
                return
            link.score = round(score, 4)
        link.targets = targets

    def _drop_repeats(self, text: str, names: list[SelectedLink]) -> None:
        antecedents = self.language.find_antecedents(
            text, [(name.start, name.end, name.targets[0].title) for name in names]
        )
        for name, antecedent in zip(names, antecedents, strict=True):
            if antecedent is None or (
                name.reason is Reason.GLOSSARY and not _has_same_target(name, names, antecedent.name_index)
            ):
                continue
            if antecedent.name_index is not None and antecedent.is_short_form:
                earlier = names[antecedent.name_index]  # a bare surname's own article is somebody else's
                name.targets, name.is_guessed, name.is_external = (
                    earlier.targets,
                    earlier.is_guessed,
                    earlier.is_external,
                )
            if not self.options.every_mention or antecedent.name_index is None:
                name.reason = Reason.REPEATED

    def _drop_existing(self, query: Query, names: list[SelectedLink]) -> None:
        if not names or not (query.linked or query.linked_spans):
            return
        titles = {*query.linked, *map(self.resolver.resolve_title, query.linked)}  # a glossary URL has no page
        for name, is_in_link in zip(names, _find_overlaps(names, query.linked_spans), strict=True):
            if name.targets[0].title in titles:
                name.reason = Reason.ALREADY_LINKED
            elif is_in_link:
                name.reason = Reason.EXCLUDED

    def _drop_over_limit(self, query: Query, names: list[SelectedLink]) -> None:
        max_links, max_per_1000 = self.options.max_links, self.options.max_per_1000
        if max_links is None and max_per_1000 is None:
            return
        limit = min(
            math.inf if max_links is None else max_links,
            math.inf if max_per_1000 is None else max_per_1000 * len(query.text) / 1000,
        )
        existing_count = max(len(query.linked_spans), len(set(query.linked)))
        capacity = max(math.ceil(min(limit, existing_count + len(names))) - existing_count, 0)
        links = [name for name in names if name.reason in LINKED_REASONS]
        for link in sorted(links, key=lambda link: (link.reason is Reason.LINKED, -link.score))[capacity:]:
            link.reason = Reason.OVER_LIMIT


def _has_same_target(name: SelectedLink, names: list[SelectedLink], other_index: int | None) -> bool:
    return other_index is not None and names[other_index].targets[0].url == name.targets[0].url


def _find_overlaps(links: Sequence[SelectedLink], spans: Iterable[tuple[int, int]]) -> list[bool]:
    """Return whether each link overlaps one of `spans`, or crosses an empty one."""
    if not spans or not links:
        return [False] * len(links)
    starts, ends = np.fromiter(chain((-1, -1), *spans), np.int64).reshape(-1, 2).T
    order = starts.argsort(kind="stable")
    max_ends = np.maximum.accumulate(ends[order])
    return (
        max_ends[starts[order].searchsorted([link.end for link in links]) - 1] > [link.start for link in links]
    ).tolist()
