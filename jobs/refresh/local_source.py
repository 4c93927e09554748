"""A local dump or site directory as the input of a refresh."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from extractor.dump.files import find_dump_files, parse_dump_date, read_header
from extractor.errors import WikianchorError
from extractor.site import read_site
from extractor.site.dump_header import parse_dump_header
from extractor.site_tree import read_site_directory
from jobs.refresh.builds import ROOT_SITE_ORIGIN, Build, SourceKind
from jobs.refresh.options import RefreshOptions, compute_checksum, compute_digest
from jobs.refresh.sites import DIRECTORY_PREFIX, WIKIMEDIA_PREFIX, get_origin
from jobs.refresh.sources import BuildInputs, SourceDescription, parse_date


@dataclass(frozen=True, slots=True)
class LocalSource:
    description: SourceDescription
    inputs: BuildInputs

    def check_availability(self) -> None:
        """The files were read to compute the digest."""

    def fetch_inputs(self, build: Build) -> BuildInputs:
        return self.inputs


def read_dump_source(
    dumps: Sequence[Path], titles: Sequence[Path], complete: bool | None, options: RefreshOptions
) -> LocalSource:
    dumps = find_dump_files(dumps)
    identities = {_identify_wiki(path, options): path for path in dumps}
    if len(identities) > 1:
        first, second, *_ = identities.values()
        raise WikianchorError(f"{first} and {second} are dumps of different wikis. Refresh each separately.")
    [(origin, wiki_id)] = identities
    # Only Wikimedia splits its dumps. A private wiki with many red links would otherwise be detected as partial.
    if complete is None and not titles and not origin.startswith(WIKIMEDIA_PREFIX):
        complete = True
    contents = {"dumps": sorted(map(compute_checksum, dumps)), "titles": sorted(map(compute_checksum, titles))}
    description = SourceDescription(
        kind=SourceKind.DUMP,
        origin=origin,
        preferred_name=wiki_id,
        date=parse_date(parse_dump_date(path.name for path in dumps)) or _get_modification_date(dumps),
        is_complete=bool(complete),
        digest=compute_digest({**contents, "complete": complete}),
    )
    inputs = BuildInputs(dumps=tuple(dumps), complete=complete, titles=tuple(titles), siteinfo=options.siteinfo)
    return LocalSource(description, inputs)


def read_directory_source(directory: Path, base_url: str | None, options: RefreshOptions) -> LocalSource:
    """The digest is of the parsed pages, because a scheduled post is published without any change to its file."""
    directory = directory.resolve()
    encoding = None if options.encoding == "utf-8" else options.encoding  # None lets HTML declare its charset
    content = read_site_directory(directory, base_url, options.read_settings().get("site"), encoding)
    description = SourceDescription(
        kind=SourceKind.DIRECTORY,
        origin=f"{DIRECTORY_PREFIX}{directory}",
        preferred_name=directory.name,
        date=date.today(),
        is_complete=True,
        digest=compute_digest([content.site, content.pages]),
    )
    return LocalSource(description, BuildInputs(site_directory=directory, base_url=base_url, encoding=encoding))


def _identify_wiki(dump: Path, options: RefreshOptions) -> tuple[str, str]:
    """Return the origin and the id of the wiki that `dump` is from."""
    header = read_header(dump)
    site = read_site(header, options.siteinfo, options.read_settings().get("site"))
    origin, database_name = get_origin(site), parse_dump_header(header).id
    # A Japanese dump without a URL is read as Japanese Wikipedia, but must not replace that wiki's model.
    if origin == ROOT_SITE_ORIGIN and database_name not in (None, site.id):
        return f"mediawiki:{database_name}@", database_name
    return origin, site.id


def _get_modification_date(paths: Sequence[Path]) -> date:
    return date.fromtimestamp(max(path.stat().st_mtime for path in paths))
