"""`wikianchor-jobs pack`: archives this installation for executors that have only Python."""

import sys
import tarfile
from collections.abc import Iterator
from importlib import metadata, resources
from pathlib import Path

import click

from extractor.file_io import check_outputs, replace_atomic

# Spark provides the first two, and no Spark task trains a model.
EXCLUDED_DISTRIBUTIONS = {"pyspark", "py4j", "lightgbm", "scikit-learn", "scipy"}


@click.command()
@click.argument("archive", type=click.Path(dir_okay=False, path_type=Path))
def pack(archive: Path) -> None:
    """Pack the code, Sudachi and the other libraries into a .tar for spark-submit --archives."""
    from jobs.build.config import CONF

    if archive.suffix != ".tar":
        raise click.BadParameter(
            "Spark detects the format from the name, which must end in .tar.", param_hint="ARCHIVE"
        )
    members = {name: Path(str(resources.files(name))) for name in ("extractor", "jobs")}
    members |= {"jobs/conf": CONF} | dict(_list_library_paths())
    check_outputs([archive], members.values())
    with replace_atomic(archive) as temporary_path, tarfile.open(temporary_path, "w", dereference=True) as tar:
        for name, path in members.items():
            tar.add(path, name)
    click.echo(
        f"Wrote {archive}, for executors with Python {sys.version_info[0]}.{sys.version_info[1]} on this platform."
    )


def _list_library_paths() -> Iterator[tuple[str, Path]]:
    """Yield the name and path of each top-level file or directory of the dependencies of `wikianchor[spark]`."""
    from packaging.requirements import Requirement

    pending, seen = ["wikianchor"], set(EXCLUDED_DISTRIBUTIONS)
    while pending:
        extra = "spark" if pending[-1] == "wikianchor" else ""
        for requirement in map(Requirement, metadata.requires(pending.pop()) or []):
            if requirement.name not in seen and (
                not requirement.marker or requirement.marker.evaluate({"extra": extra})
            ):
                seen.add(requirement.name)
                pending.append(requirement.name)
                distribution = metadata.distribution(requirement.name)
                for name in {file.parts[0] for file in distribution.files or []} - {"..", "__pycache__"}:
                    yield name, Path(str(distribution.locate_file(name)))
