"""Every feature group, and the matrix of their features."""

from collections.abc import Sequence

import numpy as np

from extractor.arrays import FloatArray
from extractor.features.adjacent_words import ADJACENT_WORDS
from extractor.features.competition import COMPETITION
from extractor.features.context import CONTEXT
from extractor.features.familiarity import FAMILIARITY
from extractor.features.form import FORM
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.features.importance import IMPORTANCE
from extractor.features.inflection import INFLECTION
from extractor.features.layout import LAYOUT
from extractor.features.nesting import NESTING
from extractor.features.page import PAGE
from extractor.features.paper import PAPER
from extractor.features.relatedness import RELATEDNESS
from extractor.features.relevance import RELEVANCE
from extractor.features.similar_pages import SIMILAR_PAGES
from extractor.features.target import TARGET

# These describe a phrase whatever its target.
PHRASE_GROUPS = (PAPER, RELEVANCE, FAMILIARITY, IMPORTANCE, FORM, CONTEXT, NESTING)
FIRST_PASS_GROUPS = (*PHRASE_GROUPS, LAYOUT, TARGET, INFLECTION, ADJACENT_WORDS, PAGE, SIMILAR_PAGES)
# These read `FeatureInput.first_pass_scores`.
SECOND_PASS_GROUPS = (RELATEDNESS, COMPETITION)
GROUPS = (*FIRST_PASS_GROUPS, *SECOND_PASS_GROUPS)
DESCRIPTIONS = {name: description for group in GROUPS for name, description in group.descriptions.items()}


def list_feature_names(groups: Sequence[FeatureGroup]) -> tuple[str, ...]:
    return tuple(name for group in groups for name in group.descriptions)


def compute_feature_matrix(groups: Sequence[FeatureGroup], inputs: FeatureInput) -> FloatArray:
    """Return one row for each candidate, with the columns of `list_feature_names(groups)`."""
    blocks = [group.compute_features(inputs).view(np.float32).reshape(-1, len(group.descriptions)) for group in groups]
    return np.concatenate(blocks, axis=1)
