"""Trains a model and writes its directory."""

import logging
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from extractor.corpus.document import Document
from extractor.errors import WikianchorError
from extractor.file_io import check_outputs
from extractor.linking.extractor import Extractor
from extractor.linking.records import ModelInfo
from extractor.model.directory import check_destination
from extractor.model.storage import save_model
from extractor.training.config import get_preset
from extractor.training.documents import label_gold_documents, read_labeled_articles
from extractor.training.examples import create_examples
from extractor.training.fitting import fit_name_ranker, fit_ranker
from extractor.training.gold_glossary import GoldGlossary, build_gold_glossary
from extractor.training.trainer import Trainer

logger = logging.getLogger(__name__)


def train(
    stats: Path,
    out: Path,
    *,
    preset: str = "default",
    gold: Sequence[Document] | None = None,
    held_out: Collection[int] = (),
    guess_names: bool = False,
    progress: Callable[[str], object] = lambda step: None,
) -> ModelInfo:
    """Write a model to the directory `out`. The text and links of the pages in `held_out` add nothing to it."""
    stats, out, config = Path(stats), Path(out), get_preset(preset)
    if guess_names:
        raise WikianchorError(
            "Names are guessed when linking, with any model: pass --guess-names to `wikianchor link`."
        )
    check_outputs([out], [stats])
    check_destination(out)
    if gold is not None and not any(document.anchors for document in gold):
        raise WikianchorError('The gold documents have no "anchors", so there is nothing to adapt to.')

    progress("Reading the tables")
    trainer = Trainer(stats)
    page_ids = trainer.select_page_ids(config, held_out)
    trainer.reader.read_articles({*page_ids, *held_out, *trainer.example_page_ids})  # in one scan
    articles = read_labeled_articles(trainer.vocabulary, page_ids)
    progress("Computing out-of-fold features")
    training_set = trainer.build_training_set(
        config, {page_id: articles[page_id] for page_id in page_ids}, held_out, with_names=True
    )
    gold_examples = list(
        create_examples(training_set.knowledge_base, config, label_gold_documents(trainer.vocabulary, gold or ()))
    )
    glossary = build_gold_glossary(trainer.vocabulary, gold_examples) if config.is_joint else GoldGlossary({}, [])
    for warning in glossary.warnings:
        logger.warning(warning)

    progress("Fitting")
    fitted = fit_ranker(config, training_set.examples, gold_examples, job_count=-1)
    name_ranker = fit_name_ranker(training_set.name_examples)
    progress("Writing the model")
    save_model(
        trainer.create_model(
            config, training_set.knowledge_base, fitted, name_ranker=name_ranker, glossary=glossary.titles
        ),
        out,
    )

    # Numba compiles on first use, which should not be the first request.
    extractor = Extractor.load(out)
    extractor.warm_up()
    return extractor.info
