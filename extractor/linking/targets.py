"""Target ids and titles as `Target` objects."""

import re
from functools import lru_cache

from extractor.anchor import Target
from extractor.arrays import MISSING
from extractor.kb.lookup import find_target_id
from extractor.model.model import Model

# Legal in a title, but a guessed name that has one is more likely a path or a time.
_UNLIKELY_TITLE = re.compile(r"[#:/%_\\]|^\.")
_CACHE_SIZE = 1 << 16


class TargetResolver:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._page_urls = {page.title: page.url for page in model.pages}
        self.get_page = lru_cache(_CACHE_SIZE)(self._get_page)
        self.get_only_target = lru_cache(_CACHE_SIZE)(lambda target_id: (Target(*self.get_page(target_id), 1.0),))
        self.resolve_title = lru_cache(_CACHE_SIZE)(self._resolve_title)

    def find_target_id(self, title: str) -> int:
        """Return the id of the page `title`, as stored or else normalized, with redirects followed."""
        model = self._model
        target_id = find_target_id(model.knowledge_base, model.language, title)
        if target_id == MISSING and (normalized := model.site.normalize_title(title)) not in (None, title):
            return find_target_id(model.knowledge_base, model.language, normalized or title)
        return target_id

    def find_target(self, title: str) -> Target | None:
        target_id = self.find_target_id(title)
        return None if target_id == MISSING else self.get_only_target(target_id)[0]

    def create_target(self, title: str, probability: float) -> Target | None:
        """Return a target for a `title` that the model lacks, or None if no page can have that title."""
        normalized = self._model.site.normalize_title(title)
        return Target(normalized, None, self._model.site.build_url(normalized), probability) if normalized else None

    def guess_targets(self, phrase: str) -> tuple[Target, ...]:
        target = None if _UNLIKELY_TITLE.search(phrase) else self.create_target(phrase, 0.0)
        return (target,) if target else ()

    def _get_page(self, target_id: int) -> tuple[str, int | None, str]:
        """Return the title, page id and URL."""
        targets = self._model.knowledge_base.targets
        title, page_id = targets.titles.get_string(target_id), targets.page_ids.item(target_id)
        return (
            title,
            None if page_id == MISSING else page_id,
            self._page_urls.get(title) or self._model.site.build_url(title),
        )

    def _resolve_title(self, title: str) -> str:
        """Return the stored title of the page that `title` names, or else `title` normalized."""
        if (target_id := self.find_target_id(title)) == MISSING:
            return self._model.site.normalize_title(title) or title
        return self._model.knowledge_base.targets.titles.get_string(target_id)
