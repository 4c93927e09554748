"""Build settings and Spark profiles, from `conf/` or the user's files."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import field

from extractor.errors import WikianchorError
from extractor.file_io import read_text
from extractor.stats.manifest import Settings

# A wheel has the directory inside the package; a checkout has it at the top level.
CONF = next(directory / "conf" for directory in Path(__file__).parents if (directory / "conf").is_dir())
BUNDLED_PROFILES = ("laptop", "cluster")
PROPERTY = re.compile(r"([^\s=:]+)(?:\s*[=:]\s*|\s+)(.*)")

PAPER_THRESHOLDS = Settings(min_anchor_count=5, min_pair_docs=15)
# (exclusive upper bound of the link count, thresholds). In a small site, few phrases reach the paper's thresholds.
SCALED_THRESHOLDS = [(5_000, Settings(1, 3)), (300_000, Settings(2, 5)), (3_000_000, Settings(3, 10))]

type Threshold = Annotated[int, msgspec.Meta(ge=1, lt=1 << 31)]


class BuildSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The content of a settings file. A threshold that is None follows the size of the site."""

    min_anchor_count: Threshold | None = field(name="min_anchor_count", default=None)
    min_pair_docs: Threshold | None = field(name="min_pair_docs", default=None)
    site: dict[str, Any] = field(name="site", default_factory=dict)  # validated by `extractor.site.read_site`

    def resolve_thresholds(self, link_count: int | None) -> Settings:
        """`link_count` is the number of links in the whole site, or None to use the paper's thresholds."""
        scaled = (values for bound, values in SCALED_THRESHOLDS if link_count is not None and link_count < bound)
        defaults = next(scaled, PAPER_THRESHOLDS)
        return Settings(
            self.min_anchor_count or defaults.min_anchor_count, self.min_pair_docs or defaults.min_pair_docs
        )


def load_settings(path: Path | None = None, **overrides: int | None) -> BuildSettings:
    """Read the TOML file at `path`. `overrides` that are not None take precedence."""
    try:
        values = tomllib.loads(_read_file(path)) if path else {}
        values |= {name: value for name, value in overrides.items() if value is not None}
        return msgspec.convert(values, BuildSettings)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise WikianchorError(f"{path} is not valid TOML: {error}") from error
    except msgspec.ValidationError as error:
        raise WikianchorError(
            f"{path or 'Invalid setting'}: {error}. The settings are min_anchor_count and min_pair_docs "
            "(integers >= 1) and the table [site]."
        ) from error


def load_profile(profile: str) -> dict[str, str]:
    """Return the Spark properties of a bundled profile, or of a file in the format of spark-defaults.conf."""
    path = CONF / f"{profile}.conf" if profile in BUNDLED_PROFILES else Path(profile)
    properties = {}
    for line_number, line in enumerate(map(str.strip, _read_file(path).splitlines()), 1):
        if line and not line.startswith("#"):
            match = PROPERTY.fullmatch(line)
            if not match or not line.startswith("spark."):
                raise WikianchorError(
                    f"{path}, line {line_number}: expected a property that starts with `spark.`, and its value."
                )
            properties[match[1]] = match[2]
    return properties


def _read_file(path: Path) -> str:
    try:
        return read_text(path)
    except WikianchorError as error:
        raise WikianchorError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
