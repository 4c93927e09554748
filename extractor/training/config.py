"""How a model is trained: the presets, and the settings that experiments vary."""

from dataclasses import dataclass

from extractor.errors import WikianchorError
from extractor.kb.builder import KnowledgeBaseConfig


@dataclass(frozen=True, slots=True)
class TrainingConfig:
    preset: str
    knowledge_base: KnowledgeBaseConfig
    # The most tokens of the articles that the ranker is fitted to, and the most of those articles.
    max_token_count: int
    max_article_count: int
    gold_share: float = 0.5  # the total weight of a user's documents, that of the articles being 1
    max_gold_weight: float = 20.0  # of one of their candidates; the paper gave each a weight of 1
    theta_rule: str = "geometric"
    excluded_features: frozenset[str] = frozenset()

    @property
    def is_joint(self) -> bool:
        return not self.knowledge_base.paper_candidates_only


PRESETS = {
    "default": TrainingConfig(
        preset="default",
        knowledge_base=KnowledgeBaseConfig(paper_candidates_only=False, min_keyphraseness=0.01, max_cooccurrences=32),
        max_token_count=4_000_000,
        max_article_count=20_000,
    ),
    "paper": TrainingConfig(
        preset="paper",
        knowledge_base=KnowledgeBaseConfig(paper_candidates_only=True, min_keyphraseness=0.0, max_cooccurrences=None),
        max_token_count=4_000_000,
        max_article_count=2000,
        max_gold_weight=1.0,
    ),
}


def get_preset(name: str) -> TrainingConfig:
    if name not in PRESETS:
        raise WikianchorError(f"preset must be {' or '.join(PRESETS)}, got {name!r}.")
    return PRESETS[name]
