"""Markdown's code, and the block syntax of MkDocs, VitePress, Docusaurus, MDX, MyST and Obsidian."""

import re
from bisect import bisect_right
from functools import cache

from extractor.formats.masks.state import ScanState

MAX_DELIMITER_LENGTH = 8  # each length needs a pattern; longer ones are left to the parser

_OBSIDIAN_COMMENT_END = re.compile(r"%%")
_BACKTICK = re.compile(r"`")
_DIRECTIVE = re.compile(
    r"""^(?=[ -~\t]|[^\s:]++::)(?:[ \t>]*+(?:
    (?P<container>:{3,}+|/{3,}+)[ \t]*\{?\.?(?P<name>[\w-]*).*(?:\n[ \t]*:[\w-]+:.*|\n[ \t]+[\w-]+:(?:\s.*)?$)*+
    |(?:!!!|\?\?\?|===[!+]*+[ \t]*+(?=\")).*(?:\n(?:[ ]{8}|\t\t).*)*+   # admonitions and tabs, with indented code
    |(?P<snippets>-+8<-+)[ \t]*\r?$
    |(?:-+8<-+|<<<|::\w|\.\.[ ][\w-]+::|@import\b|!include\b).*         # includes and leaf directives
    |(?:\*\[[^\]\n]*\][ ]?:|\[![\w-]+\]|\[(?!\^)[^\]\n]+\]:).*          # abbreviations, callouts, definitions
    |(?:-[ ])?[^\s:]++::[ ].*                                           # Dataview and Logseq properties
    |(?<![ \t])(?:\#\#++\S.*|\#[^\s\#].*+(?<![。.!?！？])(?<![。.!?！？]\r))  # a heading to Python-Markdown
    )|(?P<module>import\s+(?:["'{*]|[\w$]+\s*(?:,\s*[{*]|from\s*["'])|type\s+\{)
    |export\s+(?:[{*]|(?:const|let|var|default|function|async|class)\b)))""",
    re.VERBOSE | re.MULTILINE,
)
# Their bodies are prose. Those of other containers can be code, maths or data.
_PROSE_CONTAINERS = re.compile(
    r"note|tip|info|warn(?:ing)?|danger|caution|important|attention|hint|details|message|admonition|callout(?:-\w+)?"
    r"|success|question|quote|example|abstract|summary|seealso|tabs?|columns?",
    re.IGNORECASE,
)


def mask_code(state: ScanState, start: int, end: int) -> int:
    """Mask a code span, or a fenced block at any indentation: CommonMark does not see one inside an admonition."""
    source, length = state.source, end - start
    if length > MAX_DELIMITER_LENGTH:
        return end
    character = source[start]
    closing = None
    if length >= 3 and state.is_line_start(start) and (character == "~" or not _has_backtick(state, end)):
        closing = state.find_next(_compile_closing_fence(character, length), end)
    elif character == "`":
        closing = state.find_in_paragraph(_compile_closing_backticks(length), end)
    if closing is None:
        if state.find_in_paragraph(_BACKTICK, end):  # Python-Markdown pairs runs of different lengths
            state.exclude_span(start, state.find_paragraph_end(end))
        return end
    state.code_spans.append((start, closing.end()))
    return state.exclude_span(start, closing.end())


def mask_obsidian_comment(state: ScanState, start: int, end: int) -> int:
    if closing := state.find_next(_OBSIDIAN_COMMENT_END, end):
        return state.exclude_span(start, closing.end())
    return state.exclude_span(start, len(state.source)) if state.is_line_start(start) else end


def mask_directives(state: ScanState, position: int) -> None:
    """Mask the lines from `position` on that are directives. Call it after the scan, which finds the code."""
    code_starts = [start for start, _ in state.code_spans]
    has_open_snippets = False
    while match := _DIRECTIVE.search(state.source, position):
        start, position = match.span()
        index = bisect_right(code_starts, start)
        if index and state.code_spans[index - 1][1] > start:
            position = state.code_spans[index - 1][1]
            continue
        if match["module"]:
            position = _find_module_end(state, start)
        elif match["snippets"]:
            if has_open_snippets:
                state.close_tag("snippets", position)
            else:
                state.open_tag("snippets", start)
            has_open_snippets = not has_open_snippets
        elif match["container"] and state.source[match.end("container") : position].strip():
            has_prose_body = _PROSE_CONTAINERS.fullmatch(match["name"]) is not None
            state.open_tag(match["container"], start, has_prose_body=has_prose_body)
        elif match["container"]:
            state.close_tag(match["container"], position)
        state.exclude_span(start, position)


def _find_module_end(state: ScanState, start: int) -> int:
    """Return the end of an MDX `import` or `export`: the first blank line outside brackets and template literals."""
    depth = backtick_count = 0
    while True:
        end = state.find_paragraph_end(start)
        code = state.source[start:end]
        depth += sum(map(code.count, "{[(")) - sum(map(code.count, "}])"))
        backtick_count += code.count("`")
        if end == len(state.source) or (depth <= 0 and backtick_count % 2 == 0):
            return end
        start = end + 1


def _has_backtick(state: ScanState, start: int) -> bool:
    backtick = state.find_next(_BACKTICK, start)
    return backtick is not None and backtick.start() < state.find_line_end(start)


@cache
def _compile_closing_fence(character: str, length: int) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t>]*+{character}{{{length},}}+[ \t]*\r?$", re.MULTILINE)


@cache
def _compile_closing_backticks(length: int) -> re.Pattern[str]:
    return re.compile(rf"`(?<!``)`{{{length - 1}}}(?!`)")
