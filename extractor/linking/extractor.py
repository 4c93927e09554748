"""The public interface of linking."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, Self

from extractor.anchor import Anchor, Target
from extractor.arrays import MISSING
from extractor.errors import WikianchorError
from extractor.home import resolve_model_path
from extractor.linking.constraints import Constraints
from extractor.linking.explanations import explain_links
from extractor.linking.options import DEFAULT_OPTIONS, LinkOptions, check_strings
from extractor.linking.phrase_info import describe_phrase, find_phrase_id
from extractor.linking.phrase_lists import compile_phrase_lists
from extractor.linking.pipeline import link_batch
from extractor.linking.queries import Query, split_batches
from extractor.linking.records import Candidate, ModelInfo, PhraseInfo
from extractor.linking.targets import TargetResolver
from extractor.model.model import Model
from extractor.model.storage import load_model

Spans = Iterable[tuple[int, int]]


class Extractor:
    """Selects the phrases of a text that are worth linking, and their targets. Threads may share one."""

    def __init__(self, model: Model, directory: Path | None = None) -> None:
        self.model = model
        self.site = model.site
        self.pages = model.pages
        self.info = ModelInfo(
            version=model.version,
            dump_date=model.source.dump_date,
            threshold=model.threshold,
            preset=model.preset,
            articles=model.knowledge_base.article_count,
            licence=model.site.license,
            site=model.site.id,
            language=model.site.language,
        )
        self._directory = directory
        self._resolver = TargetResolver(model)
        self._compile_lists = lru_cache(maxsize=8)(partial(compile_phrase_lists, model, self._resolver))

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None) -> Self:
        """Open a model directory, the published model of the site named `path`, or that of the default site."""
        directory = resolve_model_path(path)
        return cls(load_model(directory), directory)

    def __reduce__(self) -> tuple[Any, ...]:
        # Each process maps the files itself, so they share the memory.
        return (type(self).load, (self._directory,)) if self._directory else (type(self), (self.model,))

    def extract(
        self,
        text: str,
        *,
        options: LinkOptions = DEFAULT_OPTIONS,
        headline: str | None = None,
        excluded: Spans = (),
        linked: Collection[str] = (),
        title: str | None = None,
        linked_spans: Collection[tuple[int, int]] = (),
    ) -> list[Anchor]:
        """Return the anchors of `text`, in order and without overlaps.

        `headline` is only context. So are the half-open spans in `excluded`, which no anchor enters or crosses.
        The page itself, `title`, is never linked. Nor are the titles in `linked`, whose links are at `linked_spans`.
        """
        return self._extract_batch([Query(text, headline, excluded, linked, title, linked_spans)], options)[0]

    def extract_many(
        self, texts: Iterable[str | Query], *, options: LinkOptions = DEFAULT_OPTIONS
    ) -> Iterator[list[Anchor]]:
        """Yield the result of `extract` for each text. It is faster on short texts, as it reads a batch ahead."""
        return chain.from_iterable(self._extract_batch(batch, options) for batch in _split_queries(texts))

    def explain(
        self,
        text: str,
        *,
        options: LinkOptions = DEFAULT_OPTIONS,
        headline: str | None = None,
        excluded: Spans = (),
        linked: Collection[str] = (),
        title: str | None = None,
        linked_spans: Collection[tuple[int, int]] = (),
    ) -> list[Candidate]:
        """Return every candidate, nested ones included. The linked ones are the anchors of `extract`."""
        return self._explain_batch([Query(text, headline, excluded, linked, title, linked_spans)], options)[0]

    def explain_many(
        self, texts: Iterable[str | Query], *, options: LinkOptions = DEFAULT_OPTIONS
    ) -> Iterator[list[Candidate]]:
        return chain.from_iterable(self._explain_batch(batch, options) for batch in _split_queries(texts))

    def lookup(self, phrase: str) -> PhraseInfo | None:
        """Return the counts, targets and co-occurring phrases, or None if `phrase` is no label, title or redirect."""
        return describe_phrase(self.model, self._resolver, *check_strings("phrase", [phrase]))

    def has_phrase(self, phrase: str) -> bool:
        """Return whether `lookup` would find `phrase`, at a fraction of its cost."""
        return find_phrase_id(self.model, *check_strings("phrase", [phrase])) != MISSING

    def resolve(self, title: str) -> str:
        """Return the title of the page that the redirect `title` leads to, or else `title` itself."""
        target = self.find_target(title)
        return target.title if target else title

    def find_target(self, title: str) -> Target | None:
        """Return the page `title`, with redirects followed, or None if the model cannot link to it."""
        return self._resolver.find_target(*check_strings("title", [title]))

    def count_inbound_links(self, title: str) -> int:
        """Return the number of pages that link to `title`. It is 0 in a model without a link graph."""
        target_id, degrees = self._resolver.find_target_id(title), self.model.knowledge_base.link_graph.inbound.degrees
        return degrees.item(target_id) if target_id != MISSING and len(degrees) else 0

    def warm_up(self) -> None:
        """Load, or on the first run compile, every kernel that a request may need."""
        options = LinkOptions(allow=frozenset(["東京"]), guess_names=True)
        self.explain("Tokyo 東京へ行く。", options=options, title="東京")
        phrase_keys = self.model.knowledge_base.cooccurrences.phrase_keys
        self.lookup(phrase_keys.get_string(0) if phrase_keys.size else "東京")

    def create_constraints(self, options: LinkOptions) -> Constraints:
        if not isinstance(options, LinkOptions):
            raise WikianchorError(f"options must be a LinkOptions, got {type(options).__name__}.")
        threshold = float(self.model.threshold if options.threshold is None else options.threshold)
        return Constraints(
            self.model.language, self._resolver, options, self._compile_lists(*options.phrase_lists), threshold
        )

    def _extract_batch(self, queries: Sequence[Query], options: LinkOptions) -> list[list[Anchor]]:
        tokens = self.model.language.tokenize([query.text for query in queries])
        return link_batch(self.model, self.create_constraints(options), queries, tokens).get_anchors(queries)

    def _explain_batch(self, queries: Sequence[Query], options: LinkOptions) -> list[list[Candidate]]:
        constraints = self.create_constraints(options)
        tokens = self.model.language.tokenize([query.text for query in queries])
        linked = link_batch(self.model, constraints, queries, tokens, keeps_all=True)
        return explain_links(self.model, linked, constraints, queries)


def _split_queries(texts: Iterable[str | Query]) -> Iterator[list[Query]]:
    if isinstance(texts, str):
        raise WikianchorError("texts must be a collection of texts, not one string.")
    if not isinstance(texts, Iterable):
        raise WikianchorError(f"texts must be a collection of texts, got {type(texts).__name__}.")
    queries = (text if isinstance(text, Query) else Query(text) for text in texts)
    return split_batches(queries, lambda query: len(query.text))
