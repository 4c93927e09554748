"""The input of a refresh: a snapshot on a mirror, a local dump or a site directory."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Protocol

from jobs.refresh.builds import Build, SourceKind


@dataclass(frozen=True, slots=True, kw_only=True)
class BuildInputs:
    """The arguments of `launch_build` that depend on the source."""

    dumps: tuple[Path, ...] = ()
    complete: bool | None = None
    titles: tuple[Path, ...] = ()
    siteinfo: Path | None = None
    site_directory: Path | None = None
    base_url: str | None = None
    encoding: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SourceDescription:
    kind: SourceKind
    origin: str  # see `jobs.refresh.sites`
    preferred_name: str
    date: date
    is_complete: bool
    digest: str  # changes with the contents

    @property
    def build_name_prefix(self) -> str:
        if self.kind is not SourceKind.MIRROR:
            return f"{self.date}-local"
        return f"{self.date}-{'whole' if self.is_complete else 'first-part'}"


class Source(Protocol):
    @property
    def description(self) -> SourceDescription: ...

    def check_availability(self) -> None:
        """Raise if the input cannot be fetched. Called before the work of earlier runs is removed."""

    def fetch_inputs(self, build: Build) -> BuildInputs: ...


def parse_date(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text or "")
    except ValueError:
        return None
