"""Replaces the tables in the output directory without relying on an atomic directory rename.

A journal in the output directory lists every new file before any old one is deleted. From then on each new file is
in the work directory, the output directory or both, and `resume_publication` can repeat the remaining steps.
`manifest.json` is deleted first and written last, so it never describes a mix of two builds.
"""

import msgspec

from extractor.errors import WikianchorError
from extractor.stats.manifest import JOURNAL_NAME, MANIFEST_NAME, Manifest
from jobs.build.ownership import TABLE_NAMES, Journal, JournalEntry, find_foreign_entry
from jobs.build.spark.storage import Location
from jobs.build.workspace import check_work_directory, delete_work_directory, get_work_directory


def prepare_output(output: Location) -> None:
    """Check that a build may write `output` and its work directory, and finish an interrupted publication."""
    check_work_directory(output)
    _check_ownership(output)
    if (output / JOURNAL_NAME).exists():
        resume_publication(output)


def publish_tables(output: Location, tables: list[Location], manifest: Manifest) -> None:
    """Move `tables`, which are in the work directory, into `output`."""
    _check_ownership(output)  # again, because the build may have run for hours
    prefix = f"{get_work_directory(output).uri}/"
    entries = {table.name: JournalEntry(table.uri.removeprefix(prefix), table.list_names()) for table in tables}
    output.create_directory()
    has_files = all(entry.file_names for entry in entries.values())
    if has_files:
        (output / JOURNAL_NAME).write_bytes(msgspec.json.encode(Journal(manifest, entries)))
    if not (has_files and resume_publication(output)):
        raise WikianchorError(f"Files were deleted from {prefix} during the build. Run the build again.")


def resume_publication(output: Location) -> bool:
    """Apply the journal. Return False, and change nothing, if one of its files no longer exists."""
    journal = msgspec.json.decode((output / JOURNAL_NAME).read_bytes(), type=Journal)
    sources = {name: get_work_directory(output) / entry.source for name, entry in journal.tables.items()}
    pending = {name: source.list_names() for name, source in sources.items()}
    for name, entry in journal.tables.items():
        if pending[name] != entry.file_names and {*pending[name], *(output / name).list_names()} != {*entry.file_names}:
            return False
    (output / MANIFEST_NAME).delete()
    for name in sorted(TABLE_NAMES - sources.keys()):
        (output / name).delete()
    for name, source in sources.items():
        destination = output / name
        if pending[name] == journal.tables[name].file_names:
            destination.delete()
            source.move_to(destination)
            continue
        for file_name in pending[name]:  # an interrupted rename has moved the others
            (destination / file_name).delete()
            (source / file_name).move_to(destination / file_name)
    (output / MANIFEST_NAME).write_bytes(journal.manifest.to_json().encode())
    (output / JOURNAL_NAME).delete()
    delete_work_directory(output)
    return True


def _check_ownership(output: Location) -> None:
    if output.exists() and not output.is_dir():
        raise WikianchorError(f"--out must be a directory, but {output} is a file.")
    if name := find_foreign_entry(output):
        raise WikianchorError(
            f"{output} contains {name}, which is not a valid part of wikianchor's tables. "
            "--out must be a new or empty directory, or contain only the tables of an earlier build."
        )
