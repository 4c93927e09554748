"""What a build reads and where it writes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from extractor.errors import WikianchorError
from jobs.build.config import BuildSettings


@dataclass(frozen=True, slots=True, kw_only=True)
class BuildRequest:
    """`output`, `dumps`, `titles` and `reuse` are paths or Hadoop URIs. The other paths are local."""

    output: str
    dumps: Sequence[str] = ()
    titles: Sequence[str] = ()
    siteinfo: Path | None = None
    site_directory: Path | None = None
    base_url: str | None = None
    encoding: str | None = None
    settings: BuildSettings = field(default_factory=BuildSettings)
    reuse: str | None = None
    complete: bool | None = None

    def __post_init__(self) -> None:
        if bool(self.dumps) == bool(self.site_directory):
            raise WikianchorError("Give either --dump or --site.")
        if not all([self.output, *self.dumps, *self.titles]):
            raise WikianchorError("--out, --dump and --titles must not be empty.")
        if self.site_directory and (self.titles or self.siteinfo):
            raise WikianchorError("--titles and --siteinfo describe a wiki, so they need --dump and not --site.")
        if self.dumps and (self.base_url or self.encoding):
            raise WikianchorError(
                "--base-url and --encoding need --site. For a dump, set article_url in the [site] table of --settings."
            )
