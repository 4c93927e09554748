"""Model format 2: `model.json` and one checksummed NumPy file for each array. Nothing in it is code."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
import xxhash
from msgspec import Struct, field

from extractor.arrays import freeze_arrays
from extractor.languages import get_stored_language
from extractor.model import factorized_ranker, joint_ranker
from extractor.model.array_files import ArrayFile, load_arrays, save_arrays
from extractor.model.array_layout import flatten_knowledge_base, flatten_table, restore_knowledge_base, restore_table
from extractor.model.classifiers import Classifier, GradientBoostedTrees, KernelSvm
from extractor.model.factorized_ranker import FactorizedRanker
from extractor.model.joint_ranker import JointRanker
from extractor.model.model import Model, ModelSource
from extractor.model.ranker import Ranker
from extractor.model.title_ranker import TitleRanker
from extractor.site import Site, SitePage

FORMAT_VERSION = 2


class StoredClassifier(Struct, frozen=True):
    kind: Literal["trees", "svm"] = field(name="kind")
    feature_names: tuple[str, ...] = field(name="features")  # of the columns that its arrays refer to


class Description(Struct, frozen=True, kw_only=True):
    format_version: int = field(name="format_version")
    version: str = field(name="version")
    preset: str = field(name="preset")
    site: Site = field(name="site")
    tokenizer: dict[str, str] = field(name="tokenizer")
    source: ModelSource = field(name="source")
    article_count: int = field(name="articles")
    threshold: float = field(name="threshold")
    candidate_threshold: float = field(name="candidate_threshold")
    min_keyphraseness: float = field(name="min_keyphraseness")
    theta_rule: str = field(name="theta_rule")
    # Its keys say which ranker the model has: first_pass and second_pass, phrase, or none of them for titles.
    classifiers: dict[str, StoredClassifier] = field(name="classifiers")
    glossary: dict[str, str] = field(name="glossary")
    pages: list[tuple[str, str, str]] = field(name="pages")  # title, path, url
    files: dict[str, ArrayFile] = field(name="arrays")
    checksum: str = field(name="xxh3", default="")  # of the other keys


def write_model(model: Model, directory: Path) -> bytes:
    """Write the arrays into `directory`, and return the content of `model.json`."""
    arrays, classifiers = dict(flatten_knowledge_base(model.knowledge_base)), {}
    for name, (classifier, feature_names) in list_classifiers(model).items():
        arrays |= flatten_table(name, classifier)
        classifiers[name] = StoredClassifier("svm" if isinstance(classifier, KernelSvm) else "trees", feature_names)
    description = Description(
        format_version=FORMAT_VERSION,
        version=model.version,
        preset=model.preset,
        site=model.site,
        tokenizer=model.language.version,
        source=model.source,
        article_count=model.knowledge_base.article_count,
        threshold=model.threshold,
        candidate_threshold=model.candidate_threshold,
        min_keyphraseness=model.min_keyphraseness,
        theta_rule=model.theta_rule,
        classifiers=classifiers,
        glossary=dict(model.glossary),
        pages=[(page.title, page.path, page.url) for page in model.pages],
        files=save_arrays(arrays, directory),
    )
    description = msgspec.structs.replace(description, checksum=_compute_checksum(msgspec.json.encode(description)))
    return msgspec.json.format(msgspec.json.encode(description)) + b"\n"


def read_model(content: bytes, directory: Path) -> Model:
    """Raise ValueError or KeyError if `content`, that of `model.json`, or an array is damaged."""
    description = msgspec.json.decode(content, type=Description)
    if description.checksum != _compute_checksum(content):
        raise ValueError("model.json does not match its checksum")
    arrays, stored = load_arrays(description.files, directory), description.classifiers

    ranker: Ranker = TitleRanker()
    if "first_pass" in stored:
        passes = (
            _restore_classifier(name, stored[name], joint_ranker.FEATURE_NAMES, arrays)
            for name in ("first_pass", "second_pass")
        )
        ranker = JointRanker(*passes)  # type: ignore[arg-type]
    factorized = {
        name: FactorizedRanker(_restore_classifier(name, stored[name], factorized_ranker.FEATURE_NAMES, arrays))
        for name in stored.keys() & {"phrase", "guessed_name"}
    }
    return Model(
        site=description.site,
        language=get_stored_language(description.site.language, description.tokenizer, directory),
        knowledge_base=restore_knowledge_base(description.article_count, arrays),
        ranker=factorized.get("phrase", ranker),
        name_ranker=factorized.get("guessed_name"),
        min_keyphraseness=description.min_keyphraseness,
        theta_rule=description.theta_rule,
        threshold=description.threshold,
        candidate_threshold=description.candidate_threshold,
        preset=description.preset,
        version=description.version,
        source=description.source,
        pages=[SitePage(*page) for page in description.pages],
        glossary=description.glossary,
    )


def list_classifiers(model: Model) -> dict[str, tuple[Classifier, tuple[str, ...]]]:
    classifiers: dict[str, tuple[Classifier, tuple[str, ...]]] = {}
    if isinstance(model.ranker, JointRanker):
        classifiers["first_pass"] = model.ranker.first_pass, joint_ranker.FEATURE_NAMES
        classifiers["second_pass"] = model.ranker.second_pass, joint_ranker.FEATURE_NAMES
    for name, ranker in (("phrase", model.ranker), ("guessed_name", model.name_ranker)):
        if isinstance(ranker, FactorizedRanker):
            classifiers[name] = ranker.classifier, factorized_ranker.FEATURE_NAMES
    return classifiers


def _restore_classifier(
    name: str, stored: StoredClassifier, current_names: tuple[str, ...], arrays: Mapping[str, np.ndarray]
) -> Classifier:
    classifier = (
        restore_table(name, KernelSvm, arrays)
        if stored.kind == "svm"
        else restore_table(name, GradientBoostedTrees, arrays)
    )
    return freeze_arrays(
        classifier.remap_columns(np.array([current_names.index(name) for name in stored.feature_names]))
    )


def _compute_checksum(content: bytes) -> str:
    """Hash the stored JSON values rather than a `Description`, which gains defaults in later releases."""
    values = msgspec.json.decode(content)
    return xxhash.xxh3_64_hexdigest(msgspec.json.encode(values | {"xxh3": ""}, order="sorted"))
