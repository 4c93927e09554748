"""The `demo` command: build, train and link, on the toy dump."""

import shlex
import shutil
import sys
from functools import partial
from pathlib import Path

import click

from extractor.home import get_home_directory

TOY_DUMP = Path(__file__).with_name("toy-dump.xml")
NEWS = (
    "JAXAは2日、小惑星リュウグウから探査機が地球に持ち帰った試料を、東京駅の近くで公開した。"
    "太陽系の成り立ちを知る手がかりとされ、会場には東北新幹線で仙台から訪れた家族の姿もあった。"
    "駅では、ロケットの形の容器に寿司と天ぷらを詰めた記念の駅弁も売り出された。"
)
SUMMARY_TEMPLATE = """\
This model is a toy, trained on {articles} short articles about trains, space and food. It is no measure of quality.
Try it on your own text, or in a browser once the `serve` extra is installed:
    {link} link --model {model} FILE
    {link} serve --model {model}
For a real model, from the first part of the newest Wikipedia dump (omit --first-part for all of it):
    {jobs} refresh --first-part --contact you@example.org
For a model of your own wiki or site:
    {jobs} refresh --dump FILE
    {jobs} refresh --site DIRECTORY"""


@click.command()
def demo() -> None:
    """Build, train and link on a bundled toy dump.

    Publishes nothing: its files go to WIKIANCHOR_HOME/demo.
    """
    from extractor.formats import link_document
    from extractor.linking.extractor import Extractor
    from extractor.training.train import train
    from jobs.build.launch import launch_build

    directory = get_home_directory() / "demo"
    stats_directory, model_directory = directory / "stats", directory / "model"
    print_heading = partial(click.secho, bold=True)
    print_heading("1. Building statistics from the toy dump, with Spark")
    manifest = launch_build([TOY_DUMP], stats_directory, report=lambda line: click.echo(f"   {line}"))
    print_heading("2. Training a model (the first time, this also compiles the Numba kernels)")
    train(stats_directory, model_directory)
    print_heading("3. Linking a fictional news paragraph\n")
    click.echo(link_document(Extractor.load(model_directory), NEWS).render("terminal"))
    executables = {"link": _format_executable("wikianchor"), "jobs": _format_executable("wikianchor-jobs")}
    click.echo(
        SUMMARY_TEMPLATE.format(
            articles=manifest.counts["articles"], model=shlex.quote(str(model_directory)), **executables
        )
    )


def _format_executable(name: str) -> str:
    """Return the shell word that runs `name`; scripts/demo.sh does not activate the virtual environment."""
    path = Path(sys.executable).with_name(name)
    if shutil.which(name) == str(path) or not path.exists():
        return name
    return shlex.quote(str(path))
