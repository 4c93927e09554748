"""Exports a model as one archive, and publishes such an archive on a machine without Spark or tables."""

import io
import shlex
import tarfile
import tempfile
import zlib
from datetime import date
from pathlib import Path, PurePosixPath

from extractor import Extractor
from extractor.errors import WikianchorError
from extractor.file_io import check_outputs, exit_on_termination, replace_atomic
from extractor.home import get_home_directory
from extractor.model.directory import list_model_files
from jobs.refresh.builds import Build, SourceKind, create_build, find_build_name
from jobs.refresh.cleanup import remove_old_builds
from jobs.refresh.options import compute_checksum
from jobs.refresh.publishing import lock_site, publish_build
from jobs.refresh.sites import check_site_owner, get_origin, select_site_name, set_initial_default_site
from jobs.refresh.sources import parse_date

ARCHIVE_SUFFIX = ".tar.gz"
NOTICE_NAME = "NOTICE.txt"
MAX_MEMBER_COUNT = 1000


def export_model(model_directory: Path, archive_path: Path) -> str:
    """Pack the files that the model declares, and return the name of the directory that the archive extracts to."""
    if not archive_path.name.lower().endswith(ARCHIVE_SUFFIX) or archive_path.name.startswith("."):
        raise WikianchorError(f"ARCHIVE must have a name like model{ARCHIVE_SUFFIX}, got {archive_path.name}.")
    check_outputs([archive_path], [model_directory])
    root_name = archive_path.name[: -len(ARCHIVE_SUFFIX)]
    notice = _format_notice(Extractor.load(model_directory), root_name).encode()
    with (
        replace_atomic(archive_path, source=model_directory / "model.json") as temporary_path,
        tarfile.open(temporary_path, "w:gz", compresslevel=1, dereference=True) as archive,
    ):
        member = tarfile.TarInfo(f"{root_name}/{NOTICE_NAME}")
        member.size, member.mtime = len(notice), model_directory.stat().st_mtime
        archive.addfile(member, io.BytesIO(notice))
        for name in sorted(list_model_files(model_directory)):
            archive.add(model_directory / name, f"{root_name}/{name}", filter=_clear_owner)
    return root_name


def import_model(archive_path: Path, requested_name: str | None, keep: int) -> Build:
    """Publish the model in `archive_path` as a build of its own site."""
    get_home_directory().mkdir(parents=True, exist_ok=True)
    with exit_on_termination(), tempfile.TemporaryDirectory(prefix=".import-", dir=get_home_directory()) as directory:
        model_directory = _extract_model(archive_path, Path(directory))
        extractor = Extractor.load(model_directory)
        origin = get_origin(extractor.site)
        site_name = select_site_name(origin, extractor.site.id, requested_name)
        with lock_site(site_name):
            check_site_owner(site_name, origin)
            prefix = f"{parse_date(extractor.info.dump_date) or date.today()}-imported"
            name = find_build_name(site_name, prefix, compute_checksum(archive_path))
            build = create_build(
                site_name, name, origin, SourceKind.ARCHIVE, is_complete=extractor.model.source.is_complete
            )
            build.counts = {"articles": extractor.info.articles}
            build.save_record()
            model_directory.rename(build.model_directory)
            publish_build(build)
            set_initial_default_site(site_name)
            remove_old_builds(site_name, keep)
    return build


def _extract_model(archive_path: Path, directory: Path) -> Path:
    """Extract the archive's one directory of regular files, and keep those that its model declares."""
    try:
        with tarfile.open(archive_path, "r|gz") as archive:
            for index, member in enumerate(archive):
                if index >= MAX_MEMBER_COUNT:
                    raise tarfile.TarError(f"it has over {MAX_MEMBER_COUNT} members")
                if member.isfile() and len(PurePosixPath(member.name).parts) == 2:
                    archive.extract(member, directory, filter="data")
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise WikianchorError(f"{archive_path} is not a complete archive of `export`: {error}.") from error
    descriptions = list(directory.glob("*/model.json"))
    if len(descriptions) != 1:
        raise WikianchorError(f"{archive_path} must contain one DIRECTORY/model.json, found {len(descriptions)}.")
    model_directory = descriptions[0].parent
    declared_names = set(list_model_files(model_directory))
    for path in list(model_directory.iterdir()):
        if path.name not in declared_names:
            path.unlink()
    return model_directory


def _clear_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="", gname="", mode=0o644, deep=False)


def _format_notice(extractor: Extractor, root_name: str) -> str:
    lines = [
        f"wikianchor model {extractor.info.version} for {extractor.site.name} ({extractor.site.id})",
        f"Use: wikianchor link --model {shlex.quote(root_name)} FILE",
        extractor.info.licence,
        f"Source ({extractor.info.dump_date or 'undated'}), with SHA-256 checksums:",
        *(f"{file.sha256}  {file.name}" for file in extractor.model.source.dump_files),
    ]
    return "\n".join(lines) + "\n"
