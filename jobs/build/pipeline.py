"""The stages of a build, in order."""

from functools import partial
from pathlib import Path

from pyspark.sql import SparkSession

from extractor.dump.pages import InvalidDumpError
from extractor.errors import WikianchorError
from extractor.file_io import check_outputs
from extractor.languages import get_language
from extractor.site import JAPANESE_WIKIPEDIA
from extractor.site_tree import read_site_directory
from extractor.stats.manifest import FORMAT_VERSION, MANIFEST_NAME, Manifest, parse_manifest
from extractor.stats.schemas import SUMMARY
from jobs.build.fingerprint import compute_digest, fingerprint_code
from jobs.build.publishing import prepare_output, publish_tables
from jobs.build.request import BuildRequest
from jobs.build.sources.dump import DumpSource, find_dump_locations
from jobs.build.sources.site_directory import SiteDirectorySource
from jobs.build.sources.source import Source, describe_file
from jobs.build.spark.errors import translate_spark_errors
from jobs.build.spark.parquet import read_on_driver
from jobs.build.spark.storage import Location
from jobs.build.stages.articles import write_articles
from jobs.build.stages.counts import write_counts
from jobs.build.stages.pairs import write_pairs
from jobs.build.stages.titles import write_titles
from jobs.build.stages.vocabulary import write_vocabulary
from jobs.build.workspace import Report, Workspace, delete_work_directory, get_work_directory


def build_tables(spark: SparkSession, request: BuildRequest, report: Report = lambda line: None) -> Manifest:
    """Build the tables. The output directory keeps its old tables until the new ones are complete."""
    with translate_spark_errors():
        output = Location(spark, request.output).resolve_symlinks()
        dump_files = find_dump_locations(spark, request.dumps)
        title_lists = [_find_file(Location(spark, name)) for name in request.titles]
        previous = Location(spark, request.reuse).resolve_symlinks() if request.reuse else None
        inputs = [*dump_files, *title_lists, *([previous] if previous and previous.uri != output.uri else [])]
        check_outputs(
            _list_local_paths(output, get_work_directory(output)), [*_list_local_paths(*inputs), request.siteinfo]
        )
        with output.acquire_lock():
            prepare_output(output)
            source = _open_source(request, dump_files)
            try:
                with translate_spark_errors():
                    return _run_stages(source, title_lists, previous, output, request, report)
            except InvalidDumpError:
                delete_work_directory(output)
                raise


def _open_source(request: BuildRequest, dump_files: list[Location]) -> Source:
    if root := request.site_directory:
        content = read_site_directory(root, request.base_url, request.settings.site, request.encoding)
        return SiteDirectorySource(root, content)
    return DumpSource(dump_files, request.siteinfo, request.settings.site)


def _run_stages(
    source: Source,
    title_lists: list[Location],
    previous: Location | None,
    output: Location,
    request: BuildRequest,
    report: Report,
) -> Manifest:
    site, language = source.site, get_language(source.site.language)
    code = fingerprint_code([type(source).__module__, write_articles.__module__])
    parser = compute_digest(code, site, language.version)
    previous = previous and _check_reusable(previous, parser, report)
    title_files = list(map(describe_file, title_lists))
    inputs = (source.files, title_files, request.settings, request.complete)
    build_id = compute_digest(fingerprint_code([__name__]), parser, inputs)

    workspace = Workspace(output, build_id, report)
    titles = workspace.run_stage("titles", partial(write_titles, title_lists, site)) if title_lists else None
    articles = workspace.run_stage("articles", partial(write_articles, source, previous))
    vocabulary = workspace.run_stage("vocabulary", partial(write_vocabulary, articles, titles, site))
    is_complete = request.complete
    if is_complete is None:
        is_complete, reason = source.detect_completeness(articles / "index", workspace.counters)
        label, option = ("the whole site", "--partial") if is_complete else ("a part of the site", "--complete")
        report(f"Treating the input as {label}, because {reason} ({option} overrides this)")
    # The size of a wiki is unknown from a part of it.
    is_scaled = is_complete and not site.is_same_site(JAPANESE_WIKIPEDIA)
    settings = request.settings.resolve_thresholds(workspace.counters["links"] if is_scaled else None)
    counts = workspace.run_stage("counts", partial(write_counts, articles, vocabulary, settings, site.language))
    pairs = workspace.run_stage("pairs", partial(write_pairs, counts, settings, workspace.counters["articles"]))

    templates = read_on_driver(vocabulary / "disambiguation_templates")["name"].to_pylist()
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        build_id=build_id,
        dump=source.files,
        dump_date=source.date,
        complete=is_complete,
        license=site.license,
        tokenizer=language.version,
        parser=parser,
        settings=settings,
        counts=workspace.counters,
        seconds=workspace.seconds,
        site=site.add_disambiguation_templates(frozenset(templates)),
        has_title_list=bool(title_lists),
        title_lists=title_files,
    )
    tables = [
        (counts if (counts / "articles").exists() else articles) / "articles",
        articles / SUMMARY,
        *filter(Location.exists, [articles / "pages"]),
        vocabulary / "redirects",
        *(counts / name for name in ("phrases", "words", "targets", "links")),
        pairs / "pairs",
    ]
    publish_tables(output, tables, manifest)
    return manifest


def _check_reusable(previous: Location, parser: str, report: Report) -> Location | None:
    """Return `previous` if its `articles` rows are what this build would produce, otherwise None."""
    if not (previous / MANIFEST_NAME).exists():
        raise WikianchorError(f"{previous} has no {MANIFEST_NAME}, so it contains no tables to reuse.")
    manifest = parse_manifest((previous / MANIFEST_NAME).read_bytes(), str(previous))
    if manifest.parser != parser:
        report(f"{previous} was built with another table format, parser, tokenizer or site: parsing every article")
        return None
    return previous if (previous / "articles").list_names() and (previous / SUMMARY).list_names() else None


def _find_file(location: Location) -> Location:
    if not location.exists() or location.is_dir():
        raise WikianchorError(f"{location}: no such file.")
    return location


def _list_local_paths(*locations: Location) -> list[Path]:
    return [Path(str(location)) for location in locations if location.is_local]
