"""Coloured output for a terminal."""

import re
from collections.abc import Iterable
from textwrap import fill, indent

from click import style

from extractor.anchor import Anchor, Target
from extractor.formats.syntax import split_at_spans
from extractor.linking.records import Candidate, PhraseInfo

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_GUESSED_MARK = " guessed"
MAX_DISPLAYED_TARGETS = 3
LINE_WIDTH = 100


def escape_controls(text: str) -> str:
    """Replace the control characters of `text`, which a terminal would execute."""
    return _CONTROL_CHARACTER.sub("\ufffd", text.replace("\r\n", "\n"))


def format_document(text: str, anchors: list[Anchor], candidates: list[Candidate] | None) -> str:
    parts = []
    for part, anchor in split_at_spans(text, anchors):
        if anchor is None:
            parts.append(escape_controls(part))
        else:
            destination = anchor.url if anchor.is_external else anchor.title
            target = "" if destination == part else f"→{escape_controls(destination)} "
            parts.append(style(escape_controls(part), fg="magenta" if anchor.guessed else "cyan", underline=True))
            parts.append(style(f"[{target}{anchor.score:.2f}{_GUESSED_MARK * anchor.guessed}]", dim=True))
    output = "".join(parts).rstrip("\n") + "\n"
    return output + "\n" + "".join(map(_format_candidate, candidates)) + "\n" if candidates else output


def _format_targets(targets: Iterable[Target]) -> str:
    return ", ".join(f"{escape_controls(target.title)} {target.probability:.0%}" for target in targets)


def _format_candidate(candidate: Candidate) -> str:
    phrase = style(escape_controls(candidate.text), fg="cyan" if candidate.linked else None, bold=True)
    reason = style(candidate.reason.replace("_", " "), fg="green" if candidate.linked else "yellow")
    lines = [f"{phrase} {candidate.start}-{candidate.end}  {candidate.score:.2f}  {reason}"]
    lines[0] += _GUESSED_MARK * candidate.guessed
    lines += [f"    {factor.contribution:+.2f}  {factor.description}" for factor in candidate.factors]
    if candidate.targets:
        lines.append(f"    targets: {_format_targets(candidate.targets[:MAX_DISPLAYED_TARGETS])}")
    if candidate.companion:
        lines.append(f"    co-occurring phrase: {escape_controls(candidate.companion)}")
    features = "  ".join(f"{name}={round(value, 3) + 0:g}" for name, value in candidate.features.items())
    lines.append(style(indent(fill(features, LINE_WIDTH), "    "), dim=True))
    return "\n".join(lines) + "\n"


def format_phrase_info(info: PhraseInfo) -> str:
    lines = [
        style(escape_controls(info.phrase), fg="cyan", bold=True),
        f"  {info.anchor_count:>9,}  links have this label",
        f"  {info.anchor_docs:>9,}  articles link it",
        f"  {info.text_docs:>9,}  articles contain it",
        f"  {info.keyphraseness:>9.3f}  keyphraseness",
    ]
    if info.targets:
        lines.append(style("Targets", bold=True))
        lines += [f"  {target.probability:>9.1%}  {escape_controls(target.title)}" for target in info.targets]
    if info.companions:
        lines.append(style("Co-occurring phrases", bold=True) + " (pair keyphraseness, LLR ratio)")
        lines += [
            f"  {other.keyphraseness:>9.3f}  {other.llr_ratio:>8.2f}  {escape_controls(other.phrase)}"
            for other in info.companions
        ]
    return "\n".join(lines) + "\n"
