"""The toy dump as snapshots, and helpers that run the commands."""

import json
import re
import subprocess
import sys

from click.testing import CliRunner

from extractor import Extractor
from jobs.cli import main
from jobs.demo.command import NEWS, TOY_DUMP

DECEMBER, JANUARY, FEBRUARY = "2026-12-01", "2027-01-01", "2027-02-01"
COMMAND = [sys.executable, "-c", "from jobs.cli import main; main()"]


def create_toy_parts(old="", new=""):
    """Return two complete XML documents, with `old` replaced by `new`."""
    header, *pages, _ = re.split(r"(?=<page>|</mediawiki>)", TOY_DUMP.read_text("utf-8").replace(old, new))
    return ["".join([header, *part, "</mediawiki>\n"]).encode() for part in (pages[:60], pages[60:])]


def write_private_dump(path, host="wiki.example.org", database_name="my_wiki", comment=""):
    text = TOY_DUMP.read_text("utf-8").replace("ja.wikipedia.org", host).replace("toywiki", database_name)
    path.write_text(text.replace("<page>", f"<!-- {comment} --><page>", 1) if comment else text, "utf-8")
    return path


def run_command(*arguments):
    """Run in this process. An exception other than a command-line error fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def run_subprocess(*arguments, command=COMMAND):
    """Run in a new process, which a command that starts Spark needs."""
    return subprocess.run([*command, *arguments], capture_output=True, text=True, check=False)


def link_news():
    """Return the dump date of the default model and its anchors for the demo's paragraph."""
    extractor = Extractor.load()
    return extractor.info.dump_date, extractor.extract(NEWS)


def get_states(*options):
    builds = json.loads(run_command("status", "--json", *options).stdout)["builds"]
    return [(build["dump_date"], "current" if build["current"] else build["state"]) for build in builds]


def update_json(path, **values):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | values))
