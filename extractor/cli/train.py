"""`wikianchor train`"""

from pathlib import Path

import click

from extractor.cli.base import encoding_option
from extractor.cli.progress import show_status
from extractor.file_io import check_outputs
from extractor.home import get_published_path

stats_option = click.option(
    "--stats", type=click.Path(path_type=Path), help="Directory of tables.  [default: the published build]"
)
preset_option = click.option(
    "--preset",
    type=click.Choice(["default", "paper"], case_sensitive=False),
    default="default",
    show_default=True,
    help="`paper` is the SVM of Kotani et al., on its four features.",
)
gold_path_type = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


@click.command()
@stats_option
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Model directory to write."
)
@preset_option
@click.option(
    "--gold", multiple=True, type=gold_path_type, help="Labelled documents (JSON Lines) to adapt to. Repeats."
)
@click.option("--guess-names/--no-guess-names", hidden=True)
@encoding_option
def train(stats: Path | None, out: Path, preset: str, gold: tuple[Path, ...], guess_names: bool, encoding: str) -> None:
    """Build a knowledge base from the tables, and fit a ranker to it."""
    from extractor.corpus.jsonl import read_documents
    from extractor.jit import announce_compilation
    from extractor.training.train import train as train_model

    check_outputs([out], gold)
    announce_compilation()
    with show_status("Training", inputs=gold):
        info = train_model(
            stats or get_published_path("stats"),
            out,
            preset=preset,
            gold=[document for path in gold for document in read_documents(path, encoding)] if gold else None,
            guess_names=guess_names,
            progress=lambda step: click.echo(f"{step}...", err=True),
        )
    megabytes = sum(path.stat().st_size for path in out.iterdir()) / 1e6
    click.echo(
        f"Wrote {out} ({megabytes:,.1f} MB): model {info.version} of {info.site}, preset {info.preset}, "
        f"{info.articles:,} articles, threshold {info.threshold}."
    )
