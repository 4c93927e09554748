"""The `wikianchor-jobs` entry point."""

import click

from extractor.cli.base import LazyGroup

COMMANDS = {
    "demo": "jobs.demo.command",
    "build": "jobs.build.command",
    "pack": "jobs.pack",
    "refresh": "jobs.refresh.commands",
    **dict.fromkeys(["status", "rollback", "use", "export", "import"], "jobs.refresh.site_commands"),
}


class JobsGroup(LazyGroup):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name != "import":
            return super().get_command(ctx, cmd_name)
        from jobs.refresh.site_commands import import_archive  # a function cannot be named after the keyword

        return import_archive


@click.group(cls=JobsGroup, locations=COMMANDS)
@click.version_option(package_name="wikianchor")
def main() -> None:
    """Build statistics from a wiki or site, and keep its published model up to date."""
