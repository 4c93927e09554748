import json
from contextlib import closing
from datetime import date

import pytest

from extractor.errors import WikianchorError
from jobs.refresh.mirror import MAX_ATTEMPTS, Mirror, check_contact
from jobs.refresh.snapshots import SnapshotFinder
from tests.jobs.refresh.loopback import EXPORTS_ROOT, Fault

PARTS = [b"part %d" % number for number in range(12)]
STATUS_PATH = "/jawiki/20270101/dumpstatus.json"
CHECKSUMS_PATH = f"{EXPORTS_ROOT}2027-01-01/xml/bzip2/SHA256SUMS"


def find_newest(mirror, **options):
    return SnapshotFinder(mirror, "jawiki", **options).find_newest()


def get_paths(snapshot):
    return [f"/{file.path}" for file in snapshot.dump_files]


def serve_listing(server, layout, names):
    if layout == "exports":
        server.files[CHECKSUMS_PATH] = "".join(f"{'0' * 64}  {name}\n" for name in names).encode()
    else:
        job = {"status": "done", "files": {name: {"sha1": "0" * 40} for name in names}}
        server.files[STATUS_PATH] = json.dumps({"jobs": {"articlesmultistreamdump": job}}).encode()


def test_finds_the_newest_complete_snapshot_with_its_parts_in_page_order(server, mirror, layout):
    server.add_snapshot(layout, "2026-11-01", PARTS)
    expected = server.add_snapshot(layout, "2026-12-01", PARTS)
    server.add_snapshot(layout, "2027-01-01", PARTS, complete=False)
    snapshot = find_newest(mirror)
    assert (snapshot.date, get_paths(snapshot), snapshot.is_complete) == (date(2026, 12, 1), expected, True)


@pytest.mark.parametrize(("parts", "is_complete"), [(PARTS, False), (PARTS[:1], True)])
def test_first_part_selects_one_file(server, mirror, layout, parts, is_complete):
    paths = server.add_snapshot(layout, "2027-01-01", parts)
    snapshot = find_newest(mirror, first_part=True)
    assert (get_paths(snapshot), snapshot.is_complete) == (paths[:1], is_complete)


@pytest.mark.parametrize(
    ("dump_date", "options", "expected_layout"),
    [
        ("2027-01-20", {}, "dumps"),
        ("2027-01-01", {}, "dumps"),
        ("2026-12-20", {}, "exports"),
        ("2026-12-01", {"first_part": True}, "dumps"),
        ("2026-10-01", {"first_part": True}, "exports"),
        ("2027-01-20", {"layouts": ["exports"]}, "exports"),
    ],
)
def test_choice_between_layouts(server, mirror, dump_date, options, expected_layout):
    paths = {
        "dumps": server.add_snapshot("dumps", dump_date, PARTS),
        "exports": server.add_snapshot("exports", "2027-01-01", PARTS),
    }
    assert get_paths(find_newest(mirror, **options))[0] == paths[expected_layout][0]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["m.xml.bz2", "m-index.txt.bz2"], ["m.xml.bz2"]),
        (["m.xml.bz2", "m2.xml-p6p9.bz2", "m1.xml-p1p5.bz2"], ["m1.xml-p1p5.bz2", "m2.xml-p6p9.bz2"]),
    ],
)
def test_each_page_of_a_dump_is_fetched_once(server, mirror, names, expected):
    serve_listing(server, "dumps", names)
    assert [file.name for file in find_newest(mirror).dump_files] == expected


def test_checksum_lists_as_other_tools_write_them(server, mirror):
    server.files[CHECKSUMS_PATH] = f"{'A' * 64} *a.bz2\r\n\r\n{'b' * 64}\t./b.bz2\r\n{'c' * 64}  _SUCCESS".encode()
    files = find_newest(mirror).dump_files
    assert [(file.name, file.checksum) for file in files] == [("a.bz2", "a" * 64), ("b.bz2", "b" * 64)]


@pytest.mark.parametrize("name", ["../a.bz2", "/tmp/a.bz2", "a/b.bz2", "..\\a.bz2", ".a.bz2", "%2e%2e.bz2", "a*.bz2"])
def test_a_listed_name_cannot_leave_the_download_directory(server, mirror, layout, name):
    serve_listing(server, layout, [name])
    with pytest.raises(WikianchorError, match="not a plain file name"):
        find_newest(mirror)


@pytest.mark.parametrize("path", [STATUS_PATH, CHECKSUMS_PATH])
@pytest.mark.parametrize("content", [b"<html>Sign in</html>", b"[]", b'{"jobs": {}}'])
def test_an_unreadable_listing_is_named(server, mirror, path, content):
    server.files[path] = content
    with pytest.raises(WikianchorError, match=f"{path} cannot be used"):
        find_newest(mirror)


def test_a_mirror_with_nothing_complete(server, mirror, layout):
    server.add_snapshot(layout, "2027-01-01", PARTS, complete=False)
    with pytest.raises(WikianchorError, match="no usable complete snapshot"):
        find_newest(mirror)


def test_a_failing_server_is_not_mistaken_for_an_incomplete_snapshot(server, mirror):
    server.add_snapshot("dumps", "2026-12-01", PARTS)
    server.add_snapshot("dumps", "2027-01-01", PARTS)
    server.faults[STATUS_PATH] = [Fault(status=503)] * 20
    with pytest.raises(WikianchorError, match="HTTP 503"):
        find_newest(mirror)


def test_the_contact_is_sent_and_a_password_is_never_shown(server):
    mirror = Mirror(server.url.replace("//", "//user:secret@") + "/copy", "ops@example.org")
    with closing(mirror), pytest.raises(WikianchorError) as error:
        find_newest(mirror)
    assert f"{server.url}/copy/ has no" in str(error.value)
    assert server.requests[0].path == "/copy/jawiki/"
    assert server.requests[0].user_agent.endswith("(ops@example.org)")


@pytest.mark.parametrize(
    ("url", "contact", "message"),
    [
        ("127.0.0.1/dumps", None, "must start with"),
        ("http://127.0.0.1:port", None, "not a URL"),
        ("http://127.0.0.1", "a\r\nHost: b", "one line of ASCII"),
    ],
)
def test_invalid_mirror_settings_are_rejected(url, contact, message):
    with pytest.raises(WikianchorError, match=message):
        Mirror(url, contact)


@pytest.mark.parametrize(
    "content",
    [
        b'{"jobs": {"otherjob": {"status": "done"}}}',
        b'{"jobs": {"articlesmultistreamdump": {"status": "done", "files": {"a.xml.bz2": {"size": 1}}}}}',
        b'{"jobs": {"articlesmultistreamdump": {"status": "do',
        b'{"jobs": {"articlesmultistreamdump": null}}',
        b"[" * 100_000,
    ],
    ids=["job absent", "no checksum", "truncated", "null job", "nested"],
)
def test_an_invalid_dump_status_falls_back_to_the_exports(server, mirror, content):
    expected = server.add_snapshot("exports", "2026-12-01", PARTS)
    server.files[STATUS_PATH] = content
    assert get_paths(find_newest(mirror)) == expected


@pytest.mark.parametrize("status", [401, 403, 410, 503])
@pytest.mark.parametrize("path", ["/jawiki/", STATUS_PATH, EXPORTS_ROOT, CHECKSUMS_PATH])
def test_an_http_error_in_one_layout_falls_back_to_the_other(server, mirror, path, status):
    failing, working = ("exports", "dumps") if path.startswith(EXPORTS_ROOT) else ("dumps", "exports")
    server.add_snapshot(failing, "2027-01-01", PARTS)
    expected = server.add_snapshot(working, "2026-12-01", PARTS)
    server.faults[path] = [Fault(status)] * MAX_ATTEMPTS
    assert get_paths(find_newest(mirror)) == expected


def test_the_error_names_the_cause_in_each_layout(server, mirror):
    server.files[STATUS_PATH] = b'{"jobs": {}}'
    server.faults[EXPORTS_ROOT] = [Fault(403)]
    with pytest.raises(WikianchorError, match=r"HTTP 403.*has no job articlesmultistreamdump"):
        find_newest(mirror)


def test_md5_is_used_without_sha1(server, mirror):
    job = {"status": "done", "files": {"a.xml.bz2": {"md5": "A" * 32}}}
    server.files[STATUS_PATH] = json.dumps({"jobs": {"articlesmultistreamdump": job, "other": 1}}).encode()
    [file] = find_newest(mirror).dump_files
    assert (file.algorithm, file.checksum) == ("md5", "a" * 32)


@pytest.mark.parametrize(
    ("indexes", "expected_count"),
    [
        (["m-index1.txt-p1p5.bz2", "m-index2.txt-p6p9.bz2", "m-index.txt.bz2"], 2),
        (["m-index.txt.bz2"], 1),
        (["m-index1.txt-p1p5.bz2"], 0),
    ],
)
def test_the_index_of_a_first_part_covers_the_whole_wiki(server, mirror, indexes, expected_count):
    serve_listing(server, "dumps", ["m1.xml-p1p5.bz2", "m2.xml-p6p9.bz2", *indexes])
    assert [file.name for file in find_newest(mirror, first_part=True).index_files] == indexes[:expected_count]
    assert find_newest(mirror).index_files == ()


@pytest.mark.parametrize("host", ["dumps.wikimedia.org", "DUMPS.Wikimedia.org.", "wikimedia.org"])
@pytest.mark.parametrize("contact", [None, "", " ", "me"])
def test_wikimedia_hosts_require_a_contact(host, contact):
    with pytest.raises(WikianchorError, match="--contact you@example"):
        check_contact(host, contact)


@pytest.mark.parametrize(
    ("host", "contact"),
    [
        ("dumps.wikimedia.org", "ops@example.org"),
        ("dumps.wikimedia.org", "https://example.org/bot"),
        ("notwikimedia.org", None),
        ("127.0.0.1", None),
    ],
)
def test_accepted_contacts(host, contact):
    assert check_contact(host, contact) is None
