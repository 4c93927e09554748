"""Score the Japanese resolver and its baselines on a split of Kyoto University's Wikipedia Annotated Corpus."""

import tarfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

import click

from extractor.cli.base import PlainCommand
from extractor.coref.documents import WarningCounts
from extractor.coref.io.knp import parse_knp
from extractor.coref.metrics.chain_metrics import CONLL_METRICS, LABELS
from extractor.coref.resolver import resolve_document
from extractor.coref.scoring import score
from extractor.corpus.document import Document
from extractor.errors import WikianchorError


def read_split(corpus: Path, split: str) -> list[Document]:
    if corpus.is_dir():
        files = {path.name: path.read_bytes() for path in [*corpus.glob("id/*.id"), *corpus.glob("knp/*/*.knp")]}
    else:
        with tarfile.open(corpus) as archive:
            streams = ((member.name, archive.extractfile(member)) for member in archive if member.isfile())
            files = {PurePosixPath(name).name: stream.read() for name, stream in streams if stream}
    if f"{split}.id" not in files:
        raise WikianchorError(f"{corpus} has no id/{split}.id.")
    names = [f"{name}.knp" for name in files[f"{split}.id"].decode().split()]
    return [document for name in names for document in parse_knp(files[name].decode(), name, WarningCounts())]


def cluster_by_head(document: Document) -> Document:
    """A stronger baseline: cluster the key's mentions by the text of their gold heads."""
    chains = defaultdict(list)
    for chain in document.chains:
        for mention in chain:
            start, end = mention.minimal[0] if mention.minimal else (mention.start, mention.end)
            chains[document.text[start:end]].append(mention)
    return replace(document, chains=list(chains.values()))


SYSTEMS: dict[tuple[str, str], Callable[[Document], Document]] = {
    ("gold", "exact string"): partial(resolve_document, gold_mentions=True, baseline=True),
    ("gold", "exact head"): cluster_by_head,
    ("gold", "resolver"): partial(resolve_document, gold_mentions=True),
    ("predicted", "exact string"): partial(resolve_document, baseline=True),
    ("predicted", "resolver"): resolve_document,
}


@click.command(cls=PlainCommand)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--split", type=click.Choice(["train", "dev", "test"]), default="dev", show_default=True)
def main(corpus: Path, split: str) -> None:
    """Print F scores as a Markdown table. CORPUS is a checkout of the corpus, or a tar archive of one."""
    key = read_split(corpus, split)
    metrics = [*CONLL_METRICS, "conll"]
    click.echo(f"{split}: {len(key)} documents, {sum(len(chain) for item in key for chain in item.chains)} mentions\n")
    click.echo(
        f"| Mentions | System | {' | '.join(LABELS[name] for name in metrics)} |\n|---|---|{'--:|' * len(metrics)}"
    )
    for (mentions, name), system in SYSTEMS.items():
        scores = score(key, [system(document) for document in key])
        click.echo(f"| {mentions} | {name} | {' | '.join(f'{100 * scores[item].f1:.1f}' for item in metrics)} |")


if __name__ == "__main__":
    main()
