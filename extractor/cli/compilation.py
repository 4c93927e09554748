"""Compiles the kernels of linking on several cores, on the first run after an install."""

import os
from collections import deque
from functools import partial

import numpy as np

from extractor.arrays import StringArray
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.generation import CandidateConfig, DocumentBatch, generate_candidates
from extractor.candidates.mentions import DOCUMENT_PHRASE, MENTION, Mentions
from extractor.cli.progress import show_status
from extractor.features.group import FeatureInput
from extractor.features.registry import GROUPS
from extractor.jit import is_missing_from_cache, print_compilation_notice
from extractor.kb.tables import KnowledgeBase
from extractor.languages.token_classes import TokenAttributes
from extractor.linking.decoding import decode_links, rank_targets
from extractor.linking.extractor import Extractor
from extractor.model.ranker import CandidateScores
from extractor.text.tokens import Tokens

# Each process compiles NumPy's helpers again, so more would gain nothing.
MAX_PROCESS_COUNT = 4
STEPS = ("candidates", "tokens", "decoding", *(group.name for group in reversed(GROUPS)))


def compile_kernels(extractor: Extractor) -> None:
    """Fill Numba's disk cache if it is empty. A kernel that this omits is compiled when it is first called."""
    process_count = min(os.process_cpu_count() or 1, MAX_PROCESS_COUNT)
    if process_count > 1 and extractor.model.knowledge_base.has_joint_tables and is_missing_from_cache(decode_links):
        from extractor.batch.workers import map_in_processes

        print_compilation_notice()
        with show_status("Compiling"):
            deque(map_in_processes(partial(run_step, extractor), STEPS, process_count, reads_all=True), maxlen=0)


def run_step(extractor: Extractor, step: str) -> None:
    """Call the kernels of `step` with empty arguments of the types that linking passes."""
    model = extractor.model
    inputs = _create_empty_input(model.knowledge_base)
    if step == "tokens":
        model.language.tokenize([""])
    elif step == "candidates":
        generate_candidates(model.knowledge_base, model.language, CandidateConfig(0.0, 1), inputs.batch.tokens, [], [])
    elif step == "decoding":
        ranked = rank_targets(inputs.candidates, CandidateScores(*np.zeros((2, 0))), 0)
        decode_links(inputs.batch.tokens, inputs.batch.mentions, ranked, np.zeros(0, np.bool_), 0.0)
    else:
        next(group for group in GROUPS if group.name == step).compute_features(inputs)


def _create_empty_input(knowledge_base: KnowledgeBase) -> FeatureInput:
    ids, offsets, flags = np.zeros(0, np.int32), np.zeros(1, np.int32), np.zeros(0, np.bool_)
    code_points, classes, floats = np.zeros(0, np.uint32), np.zeros(0, np.int8), np.zeros(0, np.float32)
    tokens = Tokens(code_points, code_points, ids, ids, ids, np.zeros(0, np.int16), offsets, offsets)
    mentions = Mentions(
        np.zeros(0, MENTION), offsets, np.zeros(0, DOCUMENT_PHRASE), offsets, np.zeros((0, 2), np.int64), floats, floats
    )
    batch = DocumentBatch(
        tokens, ids, TokenAttributes(classes, classes, flags), mentions, StringArray.from_strings([]), ids
    )
    return FeatureInput(knowledge_base, batch, CandidateSet(ids, ids, ids, ids, ids, ids, ids, flags))
