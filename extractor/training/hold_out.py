"""The one hold-out scheme: every sample, fold and test set is a range of pages ordered by a hash of the page id.

A page's rank depends on its id alone, so the pages up to a rank limit are the same in every dump of a site.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray


def compute_ranks(page_ids: ArrayLike, seed: int = 0) -> NDArray[np.uint32]:
    """Fibonacci hashing, which spreads low ranks evenly over old and new pages. Published builds store such ranks."""
    ranks = np.asarray(page_ids, np.int64).astype(np.uint32) * np.uint32(2654435761)
    return ranks * np.uint32((2 * seed * 0x85EBCA6B + 1) & 0xFFFFFFFF)


def sort_by_rank(page_ids: ArrayLike, seed: int = 0) -> list[int]:
    return np.asarray(page_ids, np.int64)[compute_ranks(page_ids, seed).argsort(kind="stable")].tolist()


def find_rank_limit(page_ids: ArrayLike, count: int) -> int:
    """Return the rank up to which there are `count` of `page_ids`."""
    return int(np.sort(compute_ranks(page_ids))[count - 1]) if count else 0


def select_up_to_rank(page_ids: ArrayLike, rank_limit: int) -> list[int]:
    return np.asarray(page_ids, np.int64)[compute_ranks(page_ids) <= rank_limit].tolist()


def split_folds[Item](items: Sequence[Item], fold_count: int) -> list[Sequence[Item]]:
    """Split `items`, which are in rank order, into at most `fold_count` non-empty folds."""
    return [items[fold::fold_count] for fold in range(min(fold_count, len(items)))]
