"""Looks up tokens and titles in a knowledge base."""

import numpy as np

from extractor.arrays import MISSING, Int32Array
from extractor.jit import kernel
from extractor.kb.tables import KnowledgeBase, TokenTable
from extractor.languages.language import Language
from extractor.text.phrase_trie import find_key, find_string
from extractor.text.tokens import Tokens


@kernel
def find_token_ids(table: TokenTable, tokens: Tokens) -> Int32Array:
    """Return the id of each token, or MISSING for a terminator or a token that no counted article has."""
    trie, counts, keys, starts, ends = table.trie, table.counts, tokens.match_keys, tokens.starts, tokens.ends
    token_ids = np.empty(len(starts), np.int32)
    for token in range(len(starts)):
        token_id = find_key(trie, keys, starts[token], ends[token])
        token_ids[token] = token_id if counts[token_id].docs else MISSING
    return token_ids


def find_target_id(knowledge_base: KnowledgeBase, language: Language, title: str) -> int:
    """Return the id of the article `title`, or of the target of the redirect `title`, or MISSING."""
    targets = knowledge_base.targets
    phrase_id = find_string(knowledge_base.phrases.trie, language.get_match_key(title))
    if phrase_id == MISSING:
        return MISSING
    target_ids = targets.entries["target_id"][targets.offsets[phrase_id] : targets.offsets[phrase_id + 1]].tolist()
    exact_ids = (target_id for target_id in target_ids if targets.titles.get_string(target_id) == title)
    return next(exact_ids, targets.redirect_target_ids.item(phrase_id))
