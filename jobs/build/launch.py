"""Runs one build in a Spark session of its own."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from py4j.protocol import Py4JError

from extractor.stats.manifest import Manifest
from jobs.build.config import load_profile, load_settings
from jobs.build.pipeline import build_tables
from jobs.build.request import BuildRequest
from jobs.build.spark.errors import translate_spark_errors
from jobs.build.spark.session import start_spark
from jobs.build.workspace import Report


def launch_build(
    dumps: Sequence[str | Path],
    out: str | Path,
    *,
    titles: str | Path | Sequence[str | Path] | None = None,
    siteinfo: Path | None = None,
    site_directory: Path | None = None,
    base_url: str | None = None,
    encoding: str | None = None,
    reuse: str | Path | None = None,
    master: str | None = None,
    profile: str | None = None,
    spark_conf: Mapping[str, str] | None = None,
    complete: bool | None = None,
    settings_file: Path | None = None,
    report: Report = lambda line: None,
    **thresholds: int | None,
) -> Manifest:
    """`thresholds` override `settings_file`. Without `profile`, a local Spark uses the `laptop` profile."""
    request = BuildRequest(
        output=str(out),
        dumps=list(map(str, dumps)),
        titles=list(map(str, [titles] if isinstance(titles, str | Path) else titles or [])),
        siteinfo=siteinfo,
        site_directory=site_directory,
        base_url=base_url,
        encoding=encoding,
        settings=load_settings(settings_file, **thresholds),
        reuse=str(reuse) if reuse else None,
        complete=complete,
    )
    overrides = {**(spark_conf or {}), **({"spark.master": master} if master else {})}
    with translate_spark_errors():
        spark = start_spark(load_profile(profile) if profile else None, overrides)
    try:
        return build_tables(spark, request, report)
    finally:
        with suppress(Py4JError, ConnectionError):  # a JVM that exited has been reported already
            spark.stop()
