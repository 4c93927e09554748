"""The commands on published builds: `status`, `rollback`, `use`, `export` and `import`."""

import shlex
from pathlib import Path

import click
import msgspec

from extractor.errors import WikianchorError
from extractor.home import (
    get_current_link,
    get_default_site_name,
    get_home_directory,
    get_published_path,
    get_site_directory,
    list_site_names,
    resolve_model_path,
)
from jobs.refresh.builds import Build, State, read_builds
from jobs.refresh.commands import EXISTING_FILE, keep_option, name_option


class BuildStatus(msgspec.Struct):
    name: str = msgspec.field(name="name")
    dump_date: str = msgspec.field(name="dump_date")
    is_complete: bool = msgspec.field(name="is_whole")
    options_digest: str = msgspec.field(name="recipe")
    state: State = msgspec.field(name="state")
    sequence: int = msgspec.field(name="sequence")
    counts: dict[str, int] = msgspec.field(name="counts")
    held_out_rank: int = msgspec.field(name="held_out_rank")
    f_score: float | None = msgspec.field(name="f_score")
    f_metric: str = msgspec.field(name="f_metric")
    problems: list[str] = msgspec.field(name="problems")
    is_current: bool = msgspec.field(name="current")
    disk_usage: int = msgspec.field(name="bytes")


class StatusReport(msgspec.Struct):
    home_directory: str = msgspec.field(name="home")
    site_name: str = msgspec.field(name="site")
    site_names: list[str] = msgspec.field(name="sites")
    builds: list[BuildStatus] = msgspec.field(name="builds")


def _check_site_exists(ctx: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is not None and name not in (names := list_site_names()):
        raise click.BadParameter(f"{get_home_directory()} has no site {name!r}. Sites: {', '.join(names) or 'none'}.")
    return name


site_option = click.option(
    "--site", "--wiki", "site_name", metavar="NAME", callback=_check_site_exists, help="A site that `status` lists."
)


@click.command()
@site_option
@click.option("--json", "as_json", is_flag=True, help="Print the builds of --site or the default site as JSON.")
def status(site_name: str | None, as_json: bool) -> None:
    """List the builds of each site, and which are published."""
    default_name = get_default_site_name()
    if as_json:
        builds = list(map(_get_build_status, read_builds(site_name or default_name)))
        report = StatusReport(str(get_home_directory()), site_name or default_name, list_site_names(), builds)
        click.echo(msgspec.json.format(msgspec.json.encode(report)))
        return
    for name in [site_name] if site_name else list_site_names():
        click.echo(f"Site {name}{' (default)' if name == default_name else ''}, under {get_site_directory(name)}:")
        for build in read_builds(name):
            click.echo(_format_build(build))
        if get_current_link(name).exists():
            click.echo(f"  Link with it: wikianchor link --model {shlex.quote(name)} FILE")
    if not get_current_link(site_name).exists():
        click.echo(
            f"No model of {site_name or default_name} is published under {get_home_directory()}. "
            "Run `wikianchor-jobs refresh --contact you@example.org`, or see its --help for other sites."
        )


@click.command()
@click.argument("build_name", metavar="[BUILD]", required=False)
@site_option
def rollback(build_name: str | None, site_name: str | None) -> None:
    """Publish a site's previous build again, or the BUILD that `status` lists."""
    from jobs.refresh.publishing import lock_site, roll_back

    owners = [name for name in list_site_names() if build_name and _has_build(name, build_name)]
    site_name = site_name or (owners[0] if len(owners) == 1 else get_default_site_name())
    with lock_site(site_name):
        click.echo(f"Published {roll_back(site_name, build_name).name} for {site_name} again.")


@click.command()
@click.argument("site_name", metavar="SITE", callback=_check_site_exists)
def use(site_name: str) -> None:
    """Make SITE the default, which commands use without --model."""
    from jobs.refresh.sites import set_default_site

    if not get_current_link(site_name).exists():
        raise WikianchorError(f"No model of {site_name} is published. See `wikianchor-jobs status`.")
    set_default_site(site_name)
    click.echo(f"`wikianchor link` now uses {site_name}.")


@click.command()
@click.argument("archive", type=click.Path(dir_okay=False, path_type=Path))
@site_option
@click.option("--model", type=click.Path(path_type=Path), help="A model directory.  [default: the published model]")
def export(archive: Path, site_name: str | None, model: Path | None) -> None:
    """Pack a model as one .tar.gz file, for use without Spark."""
    from jobs.refresh.archive import export_model

    if site_name and model:
        raise click.UsageError("--model cannot be combined with --site.")
    root_name = export_model(resolve_model_path(model) if model else get_published_path("model", site_name), archive)
    click.echo(
        f"Wrote {archive}. Publish it with `wikianchor-jobs import`, or extract it with tar and run: "
        f"wikianchor link --model {shlex.quote(root_name)} FILE"
    )


@click.command("import")
@click.argument("archive", type=EXISTING_FILE)
@name_option
@keep_option
def import_archive(archive: Path, name: str | None, keep: int) -> None:
    """Publish the model in an ARCHIVE that `export` wrote."""
    from jobs.refresh.archive import import_model
    from jobs.refresh.sites import format_usage_hint

    build = import_model(archive, name, keep)
    click.echo(f"Published {build.name} for {build.site_name}.\n{format_usage_hint(build.site_name)}")


def _has_build(site_name: str, build_name: str) -> bool:
    return any(build.name == build_name for build in read_builds(site_name))


def _get_build_status(build: Build) -> BuildStatus:
    values = {name: getattr(build, name) for name in BuildStatus.__struct_fields__ if name != "disk_usage"}
    return BuildStatus(**values, disk_usage=build.compute_disk_usage())


def _format_build(build: Build) -> str:
    from rich.filesize import decimal

    details = [f"{count:,} {name}" for name, count in build.counts.items()]
    if build.f_score is not None:
        details.append(f"{build.f_metric} F {build.f_score:.3f}")
    details.append(decimal(build.compute_disk_usage()))
    marker, state = ("*", "current") if build.is_current else (" ", build.state)
    return "\n    ".join([f"{marker} {build.name}  {state}  {', '.join(details)}", *build.problems])
