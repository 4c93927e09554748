"""One refresh: decides whether a build is needed, then builds, checks and publishes it."""

import logging
import shlex
from itertools import islice
from pathlib import Path

from extractor.dump.pages import InvalidDumpError
from extractor.errors import WikianchorError
from jobs.refresh.builds import (
    Build,
    SourceKind,
    State,
    create_build,
    find_build_name,
    find_current_build,
    generate_name_suffixes,
    read_builds,
)
from jobs.refresh.cleanup import remove_old_builds, remove_unpublished_builds
from jobs.refresh.mirror import Mirror, MirrorError
from jobs.refresh.mirror_source import MirrorSource
from jobs.refresh.options import RefreshOptions, compute_digest
from jobs.refresh.publishing import can_load_model, lock_site, publish_build
from jobs.refresh.sites import (
    WIKIMEDIA_PREFIX,
    check_site_owner,
    format_usage_hint,
    select_site_name,
    set_initial_default_site,
)
from jobs.refresh.snapshots import LAYOUTS, SnapshotFinder
from jobs.refresh.sources import Source

MAX_REBUILD_COUNT = 100

logger = logging.getLogger(__name__)


def refresh_from_mirror(
    mirror: Mirror, wiki: str, options: RefreshOptions, *, layout: str | None = None, first_part: bool = False
) -> str:
    """Publish a model of the newest snapshot of `wiki` if one is needed, and return a summary."""
    options.read_settings()
    origin = WIKIMEDIA_PREFIX + wiki
    site_name = select_site_name(origin, wiki, options.name)
    with lock_site(site_name):
        check_site_owner(site_name, origin)
        finder = SnapshotFinder(mirror, wiki, [layout] if layout else LAYOUTS, first_part=first_part)
        while True:
            snapshot = finder.find_newest()
            try:
                return _refresh_site(site_name, MirrorSource(wiki, mirror, finder, snapshot, options), options)
            except (MirrorError, InvalidDumpError) as error:
                finder.exclude_layout(snapshot.layout, error)


def refresh_from_local_source(source: Source, options: RefreshOptions) -> str:
    """Publish a model of a dump or site directory if its contents changed, and return a summary."""
    site_name = select_site_name(source.description.origin, source.description.preferred_name, options.name)
    with lock_site(site_name):
        check_site_owner(site_name, source.description.origin)
        return _refresh_site(site_name, source, options)


def _refresh_site(site_name: str, source: Source, options: RefreshOptions) -> str:
    remove_old_builds(site_name, options.keep)  # the last run may have been killed just after publishing
    current = find_current_build(site_name)
    key = compute_digest([source.description.origin, source.description.digest, options.compute_digest()])
    suffixes = set(islice(generate_name_suffixes(key), MAX_REBUILD_COUNT))
    same_input_builds = [build for build in read_builds(site_name) if build.name[-8:] in suffixes]
    build = next(filter(_is_resumable, same_input_builds), None) or create_build(
        site_name,
        find_build_name(site_name, source.description.build_name_prefix, key),
        source.description.origin,
        source.description.kind,
        is_complete=source.description.is_complete,
        options_digest=options.compute_digest(),
    )
    if current and (reason := _find_reason_to_skip(build, current, same_input_builds, options)):
        set_initial_default_site(site_name)
        return f"Nothing new: {reason}.\n{format_usage_hint(site_name)}"

    from jobs.refresh import check, stages  # Spark and LightGBM take seconds to import, and most runs return above

    stages.check_prerequisites(options)
    if not stages.has_tables(build):
        source.check_availability()
    remove_unpublished_builds(build)
    build.save_record()
    stages.build_tables(build, source, options)
    check.check_build(build, current, stages.train_models(build, options))
    if build.problems and not options.force:
        if not build.sequence:  # a build that was published before stays available for rollback
            build.state = State.REFUSED
        build.save_record()
        raise WikianchorError(
            f"{build.name} was not published: {'; '.join(build.problems)}. "
            f"Try it with `wikianchor link --model {shlex.quote(str(build.model_directory))}`; "
            "`refresh --force` publishes it as it is."
        )
    for problem in build.problems:
        logger.warning("Publishing because of --force, although %s", problem)
    publish_build(build)
    set_initial_default_site(site_name)
    remove_old_builds(site_name, options.keep)
    return f"Published {build.name} for {site_name}.\n{format_usage_hint(site_name)}"


def _is_resumable(build: Build) -> bool:
    """Return False for a build whose model is damaged or from an incompatible release."""
    if build.sequence:
        return can_load_model(build.model_directory)
    return all(map(can_load_model, filter(Path.exists, [build.held_out_model_directory, build.model_directory])))


def _find_reason_to_skip(
    build: Build, current: Build, same_input_builds: list[Build], options: RefreshOptions
) -> str | None:
    def is_equivalent(other: Build) -> bool:
        """Also true of the same snapshot in the other layout, or built by an earlier release."""
        is_same_snapshot = (
            build.source_kind is other.source_kind is SourceKind.MIRROR
            and (build.dump_date, build.is_complete) == (other.dump_date, other.is_complete)
            and options.matches_build(other)
        )
        return is_same_snapshot or other in same_input_builds

    if build.is_current:
        return f"{current.name} is published"
    if options.force:
        return None
    if build.source_kind is current.source_kind is SourceKind.MIRROR:
        if current.is_complete and not build.is_complete:
            raise WikianchorError(
                f"{current.name} was built from the whole wiki, and --first-part would replace it with a smaller "
                "model. Omit --first-part, or add --force."
            )
        if build.is_complete == current.is_complete and build.dump_date < current.dump_date:
            return f"{current.name} is published, and the mirror's newest usable snapshot is of {build.dump_date}"
    if is_equivalent(current):
        return f"{current.name} is published" if can_load_model(current.model_directory) else None
    for other in read_builds(build.site_name):
        if other.state is State.WITHDRAWN and is_equivalent(other):
            return f"{other.name} was rolled back, so {current.name} stays published until the source changes"
    return None
