"""Decode CorefUD's `Entity` attribute, such as `(e1-person-2(e2-place-1)` or `e1)`, into chains."""

import re
from collections import defaultdict
from dataclasses import dataclass

from extractor.coref.chains import sort_chains
from extractor.coref.documents import WarningCounts
from extractor.coref.io.conllu_syntax import LINK_ATTRIBUTES, ConlluDocument, Node
from extractor.corpus.document import MAX_DEPTH, Mention, Offsets, check_depth
from extractor.corpus.records import prefix_errors
from extractor.errors import WikianchorError

_BRACKET = re.compile(r"\((?P<opening>[^()]++)(?P<single>\))?|(?P<closing>[^()]++)\)")
_ENTITY_VALUE = re.compile(f"(?:{_BRACKET.pattern})++")
_PART_SUFFIX = re.compile(r"\[([0-9]{1,9})/([0-9]{1,9})\]$")  # of a discontinuous mention's id: e1[1/2]


@dataclass(slots=True)
class _PendingMention:
    attributes: dict[str, str]
    nodes: list[Node]


def decode_chains(
    document: ConlluDocument, field_names: list[str], name: str, first_line_number: int, warnings: WarningCounts
) -> list[list[Mention]]:
    """`field_names` are those of `global.Entity`. A mention's `minspan` or `head` becomes its MIN."""
    decoder = _EntityDecoder(document.nodes, field_names, warnings)
    for index, node in enumerate(document.nodes):
        warnings.update(f"{key} links dropped" for key in LINK_ATTRIBUTES if key in node.misc)
        if "Entity" in node.misc or "ClusterId" in node.misc:
            with prefix_errors(f"{name}:{first_line_number + node.line_index}"):
                decoder.add_brackets(index)
    unclosed = [(entity_id, document.nodes[stack[0][0]]) for entity_id, stack in decoder.open_parts.items() if stack]
    unclosed += [(entity_id, stack[0].nodes[0]) for entity_id, stack in decoder.discontinuous.items() if stack]
    if unclosed:
        entity_id, node = unclosed[0]
        raise WikianchorError(
            f"{name}:{first_line_number + node.line_index}: the mention `({entity_id}` is never closed."
        )
    check_depth([mention for chain in decoder.chains.values() for mention in chain], f"{name}: the mentions")
    return sort_chains(decoder.chains.values())


class _EntityDecoder:
    def __init__(self, nodes: list[Node], field_names: list[str], warnings: WarningCounts) -> None:
        self.nodes, self.field_names, self.warnings = nodes, field_names, warnings
        self.id_index = next((index for index, name in enumerate(field_names) if name in ("eid", "GRP")), 0)
        self.chains: dict[str, list[Mention]] = defaultdict(list)
        self.open_parts: dict[str, list[tuple[int, dict[str, str]]]] = defaultdict(list)  # node index, attributes
        self.discontinuous: dict[str, list[_PendingMention]] = defaultdict(list)
        self.depth = 0

    def add_brackets(self, index: int) -> None:
        value = self.nodes[index].misc.get("Entity")
        if value is None:
            raise WikianchorError("ClusterId belongs to CorefUD 0.x. Convert the file to CorefUD 1.0 or later.")
        if not _ENTITY_VALUE.fullmatch(value):
            raise WikianchorError(f"Entity should look like `(e1-person-1`, `e1)` or `(e1)`, not {value[:40]!r}.")
        for bracket in _BRACKET.finditer(value):
            values = (bracket["opening"] or bracket["closing"]).split("-")
            part_id = values[self.id_index if self.id_index < len(values) else 0]
            if bracket["opening"]:
                self.open_parts[part_id].append((index, dict(zip(self.field_names, values, strict=False))))
                self.depth += 1
                if self.depth > MAX_DEPTH:
                    raise WikianchorError(f"mentions are nested more than {MAX_DEPTH} deep.")
            if bracket["closing"] or bracket["single"]:
                self._close_part(part_id, index)

    def _close_part(self, part_id: str, last_index: int) -> None:
        if not self.open_parts[part_id]:
            raise WikianchorError(f"`{part_id})` closes a mention that was never opened.")
        first_index, attributes = self.open_parts[part_id].pop()
        self.depth -= 1
        mention = _PendingMention(attributes, self.nodes[first_index : last_index + 1])
        if (suffix := _PART_SUFFIX.search(part_id)) is None:
            self._add_mention(part_id, mention)
            return
        entity_id, part_number, part_count = part_id[: suffix.start()], int(suffix[1]), int(suffix[2])
        stack = self.discontinuous[entity_id]
        if part_number == 1:
            stack.append(mention)
        elif stack:
            stack[-1].nodes += mention.nodes
        else:
            raise WikianchorError(f"the discontinuous mention `{part_id}` has no first part.")
        if part_number == part_count:
            self.warnings["discontinuous mentions read as one span from their first word to their last"] += 1
            self._add_mention(entity_id, stack.pop())

    def _add_mention(self, entity_id: str, mention: _PendingMention) -> None:
        offsets = _get_offsets(mention.nodes)
        if offsets is None:
            self.warnings["zero mentions (empty nodes) dropped"] += 1
            return
        positions = re.findall("[0-9]{1,9}", mention.attributes.get("minspan") or mention.attributes.get("head", ""))
        head = _get_offsets([mention.nodes[n - 1] for n in map(int, positions) if 0 < n <= len(mention.nodes)])
        self.chains[entity_id].append(Mention(*offsets, (head,) if head and head != offsets else ()))


def _get_offsets(nodes: list[Node]) -> Offsets | None:
    words = [node.offsets for node in nodes if node.offsets]
    return (min(words)[0], max(words)[1]) if words else None
