"""From a source to a model. Each stage writes its result atomically, and is skipped if the result exists."""

import logging
from pathlib import Path

from extractor.corpus.document import Document
from extractor.corpus.jsonl import read_documents
from extractor.errors import WikianchorError
from extractor.site.siteinfo import read_siteinfo
from extractor.stats.manifest import read_manifest
from extractor.training.train import train
from jobs.build.config import load_profile
from jobs.build.launch import launch_build
from jobs.java import find_java_home
from jobs.refresh.builds import Build, read_builds
from jobs.refresh.check import HeldOutSet, select_held_out
from jobs.refresh.cleanup import remove_build_inputs, remove_temporary_files
from jobs.refresh.options import RefreshOptions
from jobs.refresh.sources import Source

# Above this share of the articles, holding them out would weaken the published model.
MAX_PUBLISHED_HELD_OUT_SHARE = 0.01

logger = logging.getLogger(__name__)


def check_prerequisites(options: RefreshOptions) -> None:
    """Raise now for what would otherwise fail after the download."""
    find_java_home()
    if options.profile:
        load_profile(options.profile)
    if options.siteinfo:
        read_siteinfo(options.siteinfo)
    _read_gold(options)


def has_tables(build: Build) -> bool:
    """Return whether the tables of `build` are complete, and readable by this release."""
    try:
        read_manifest(build.stats_directory)
    except WikianchorError:
        return False
    return True


def build_tables(build: Build, source: Source, options: RefreshOptions) -> None:
    if not has_tables(build):
        inputs = source.fetch_inputs(build)
        # Even rolled-back tables are safe to reuse, because an article is reused only if its source is unchanged.
        previous = next(filter(has_tables, read_builds(build.site_name)), None)
        logger.info("Building the tables")
        launch_build(
            list(map(_format_uri, inputs.dumps)),
            _format_uri(build.stats_directory),
            reuse=_format_uri(previous.stats_directory) if previous else None,
            complete=inputs.complete,
            titles=list(map(_format_uri, inputs.titles)) or None,
            siteinfo=inputs.siteinfo,
            site_directory=inputs.site_directory,
            base_url=inputs.base_url,
            encoding=inputs.encoding,
            settings_file=options.settings_file,
            master=options.master,
            profile=options.profile,
            spark_conf=options.spark_conf,
            report=logger.info,
        )
    remove_build_inputs(build)


def train_models(build: Build, options: RefreshOptions) -> HeldOutSet:
    """Train a model without the held-out articles and, if they are a large share, another with all articles."""
    remove_temporary_files(build)
    manifest, held_out = read_manifest(build.stats_directory), select_held_out(build.stats_directory)
    is_refitted = len(held_out.page_ids) > manifest.counts["articles"] * MAX_PUBLISHED_HELD_OUT_SHARE
    build.is_complete = manifest.complete
    build.held_out_rank = 0 if is_refitted else held_out.rank_limit
    build.save_record()
    if is_refitted:
        _train_model(build, build.held_out_model_directory, held_out.page_ids, options)
    _train_model(build, build.model_directory, [] if is_refitted else held_out.page_ids, options)
    return held_out


def _train_model(build: Build, directory: Path, page_ids: list[int], options: RefreshOptions) -> None:
    if not directory.exists():
        logger.info("Training %s", f"without {len(page_ids)} held-out articles" if page_ids else "on all articles")
        gold = _read_gold(options)
        train(
            build.stats_directory, directory, preset=options.preset, gold=gold, held_out=page_ids, progress=logger.info
        )


def _read_gold(options: RefreshOptions) -> list[Document] | None:
    if options.gold is None:
        return None
    documents = list(read_documents(options.gold, options.encoding))
    if not any(document.anchors for document in documents):
        raise WikianchorError(f'{options.gold} has no "anchors", so there is nothing to adapt to.')
    return documents


def _format_uri(path: Path) -> str:
    """Name the scheme, because the default file system of a cluster may not be the local one."""
    return f"file:{path.absolute()}"
