"""Counts the changes of a run."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(slots=True)
class Summary:
    link_counts: dict[Path, int] = field(default_factory=dict)  # of the files that change
    unchanged_count: int = 0
    skip_reasons: dict[Path, str] = field(default_factory=dict)

    def add_file(self, path: Path, link_count: int) -> None:
        if link_count:
            self.link_counts[path] = link_count
        else:
            self.unchanged_count += 1

    def format_report(self, verb: str, preposition: str, *, lists_files: bool = False) -> str:
        """Return, for example, "Added 3 links to 2 files; 1 file unchanged.", after a line per skipped file."""
        listed = self.link_counts.items() if lists_files else ()
        lines = [f"{path}: {format_count(link_count, 'link')}" for path, link_count in listed]
        lines += [f"Skipped {path}: {reason}." for path, reason in self.skip_reasons.items()]
        links = format_count(sum(self.link_counts.values()), "link")
        parts = [f"{verb} {links} {preposition} {format_count(len(self.link_counts), 'file')}"]
        for count, state in ((self.unchanged_count, "unchanged"), (len(self.skip_reasons), "skipped")):
            if count:
                parts.append(f"{format_count(count, 'file')} {state}")
        return "\n".join([*lines, "; ".join(parts) + "."])


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
