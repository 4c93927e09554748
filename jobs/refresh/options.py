"""The options of a refresh, and their digest."""

import hashlib
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from extractor.file_io import read_text
from jobs.build.config import load_settings
from jobs.refresh.builds import Build


@dataclass(frozen=True, slots=True, kw_only=True)
class RefreshOptions:
    name: str | None = None
    keep: int = 3
    force: bool = False
    check_space: bool = True
    settings_file: Path | None = None
    siteinfo: Path | None = None
    preset: str = "default"
    gold: Path | None = None
    encoding: str = "utf-8"
    master: str | None = None
    profile: str | None = None
    spark_conf: dict[str, str] = field(default_factory=dict)

    def read_settings(self) -> dict[str, Any]:
        """Return the validated contents of `settings_file`, without defaults: those may change between releases."""
        load_settings(self.settings_file)
        return tomllib.loads(read_text(self.settings_file)) if self.settings_file else {}

    def compute_digest(self) -> str:
        """Return a digest of the user's options that affect the model. It must be the same in every release."""
        files = {"gold": self.gold, "siteinfo": self.siteinfo}
        checksums = {key: compute_checksum(path) for key, path in files.items() if path}
        return compute_digest({"settings": self.read_settings(), "preset": self.preset, **checksums})

    def matches_build(self, build: Build) -> bool:
        """Return whether `build` was made with these options."""
        if build.format_version > 1:
            return build.options_digest == self.compute_digest()
        try:
            return build.options_digest == compute_format_1_digest(self, build.model_directory)
        except OSError, ValueError:  # a damaged model may be why the build was rolled back
            return True


class _Format1Model(msgspec.Struct):
    tokenizer: dict[str, str] = msgspec.field(name="tokenizer")
    features: tuple[str, ...] = msgspec.field(name="features")


def compute_format_1_digest(options: RefreshOptions, model_directory: Path) -> str | None:
    """Return the digest that the release which wrote `model_directory` gave `options`; None if it lacked an option."""
    model = msgspec.json.decode((model_directory / "model.json").read_bytes(), type=_Format1Model)
    defaults = {"min_anchor_count": 5, "min_pair_docs": 15}
    settings = defaults | options.read_settings()
    if options.siteinfo or settings.keys() != defaults.keys():
        return None
    gold = options.gold.read_bytes() if options.gold else None
    text = (
        f"(Settings(min_anchor_count={settings['min_anchor_count']}, min_pair_docs={settings['min_pair_docs']}), "
        f"{options.preset!r}, {gold!r}, ({model.tokenizer!r}, 1, 1, {model.features!r}))"
    )
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def compute_digest(value: object) -> str:
    """Return eight hexadecimal digits of the SHA-256 of `value` as canonical JSON."""
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:8]


def compute_checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
