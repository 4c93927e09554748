"""Write CoNLL-U with CorefUD annotation. A CoNLL-U source keeps everything but the coreference that was replaced."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from extractor.coref.documents import WarningCounts
from extractor.coref.io.conllu_syntax import (
    COLUMN_COUNT,
    ENTITY_FIELDS,
    GLOBAL_ENTITY,
    LINK_ATTRIBUTES,
    NEWDOC,
    ConlluDocument,
    Node,
)
from extractor.coref.io.tokenization import WordSpan, find_word_spans, split_sentences, tokenize_document
from extractor.corpus.document import Document, Mention


def render_conllu(
    documents: Sequence[Document], warnings: WarningCounts, *, pretokenized: bool = False
) -> Iterator[str]:
    """Yield the text of each document. Generated entity ids are unique in the whole output, as CorefUD requires."""
    chain_count = 0
    for index, document in enumerate(documents):
        if not isinstance(document, ConlluDocument):
            document = _create_document(document, pretokenized)
        newline = document.lines[0].removeprefix(document.lines[0].rstrip("\r\n")) or "\n"
        lines = (
            _replace_entities(document, chain_count, newline, warnings) if document.has_new_chains else document.lines
        )
        chain_count += len(document.chains)
        if len(documents) > 1 and not any(map(NEWDOC.match, lines)):
            yield _format_newdoc(document) + newline
        yield "".join(lines)
        if index + 1 < len(documents) and not lines[-1].isspace():
            yield newline if lines[-1].endswith(newline) else newline * 2


def _format_newdoc(document: Document) -> str:
    return f"# newdoc id = {' '.join(document.id.split())}"


def _create_document(document: Document, pretokenized: bool) -> ConlluDocument:
    """Tokenize a document from another format into rows with no annotation."""
    text, words = document.text, tokenize_document(document, pretokenized)
    lines, nodes = [_format_newdoc(document) + "\n"], []
    spans = find_word_spans(document, words, WarningCounts())
    for sentence_index, sentence in enumerate(split_sentences(document, words, spans, pretokenized)):
        lines.append(f"# sent_id = {'_'.join(document.id.split())}-{sentence_index + 1}\n")
        lines.append(f"# text = {' '.join(text[words[sentence[0]][0] : words[sentence[-1]][1]].split())}\n")
        for number, index in enumerate(sentence, 1):
            start, end = words[index]
            misc = "SpaceAfter=No" if text[end : end + 1].strip() else "_"
            nodes.append(Node(len(lines), str(number), offsets=(start, end)))
            lines.append("\t".join([str(number), text[start:end], *["_"] * (COLUMN_COUNT - 3), misc]) + "\n")
        lines.append("\n")
    if not nodes:
        lines.append("\n")
    return ConlluDocument(
        document.id, text, chains=document.chains, has_new_chains=True, words=words, lines=lines, nodes=nodes
    )


def _replace_entities(document: ConlluDocument, chain_count: int, newline: str, warnings: WarningCounts) -> list[str]:
    values = _encode_entities(document, find_word_spans(document, document.words, warnings), chain_count)
    lines = list(document.lines)
    for index, node in enumerate(document.nodes):
        if index in values or not node.misc.keys().isdisjoint(("Entity", *LINK_ATTRIBUTES)):
            lines[node.line_index] = _replace_entity(lines[node.line_index], values.get(index))
    lines = [line for line in lines if not GLOBAL_ENTITY.match(line)]
    # `global.columns` must stay on the first line, and `global.Entity` follows `newdoc`.
    header_ends = (n for n, line in enumerate(lines, 1) if NEWDOC.match(line) or line.startswith("# global.columns"))
    first_content_index = next((index for index, line in enumerate(lines) if not line.isspace()), 0)
    lines.insert(max(header_ends, default=first_content_index), f"# global.Entity = {ENTITY_FIELDS}{newline}")
    return lines


def _replace_entity(line: str, value: str | None) -> str:
    content = line.rstrip()
    columns, _, misc = content.rpartition("\t")
    items = [item for item in misc.split("|") if item.partition("=")[0] not in ("_", "Entity", *LINK_ATTRIBUTES)]
    if value:
        items.insert(sum(item.lower() < "entity" for item in items), f"Entity={value}")
    return f"{columns}\t{'|'.join(items) or '_'}{line[len(content) :]}"


def _encode_entities(document: ConlluDocument, spans: list[WordSpan], chain_count: int) -> dict[int, str]:
    """Return the Entity value by node index, with its brackets in CorefUD's canonical order."""
    node_indices = [index for index, node in enumerate(document.nodes) if node.offsets]
    openings, singles, closings = (defaultdict[int, str](str) for _ in range(3))
    for span in spans:
        first, last = node_indices[span.first], node_indices[span.last]
        entity_id = f"e{chain_count + span.chain_index + 1}"
        opening = f"({entity_id}--{_find_head(document.nodes[first : last + 1], span.mention)}"
        if first == last:
            singles[first] += f"{opening})"
        else:
            openings[first] += opening
            closings[last] = f"{entity_id}){closings[last]}"
    return {
        index: closings[index] + openings[index] + singles[index]
        if openings[index]
        else singles[index] + closings[index]
        for index in {*openings, *singles, *closings}
    }


def _find_head(nodes: list[Node], mention: Mention) -> int:
    """Return the 1-based position of the last word of MIN, or else of the first word governed from outside `nodes`."""
    words = [(position, node, node.offsets) for position, node in enumerate(nodes, 1) if node.offsets]
    if mention.minimal:
        return max((position for position, _, (start, _) in words if start < mention.minimal[0][1]), default=1)
    node_ids = {node.id for node in nodes}
    return next((position for position, node, _ in words if node.head_id not in node_ids), 1)
