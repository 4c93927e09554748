import json
import re

import pytest

from extractor import WikianchorError
from extractor.stats.manifest import Settings, read_manifest
from jobs.build.config import CONF, BuildSettings, load_profile, load_settings
from jobs.build.spark.resources import GIB, compute_local_properties, get_memory_limit


def test_an_option_overrides_the_file_and_the_file_overrides_the_defaults(tmp_path):
    (path := tmp_path / "設定.toml").write_bytes(b"\xef\xbb\xbf\r\nmin_pair_docs = 20\r\n")
    assert load_settings(path, min_anchor_count=None).resolve_thresholds(None) == Settings(5, 20)
    assert load_settings(path, min_pair_docs=10).resolve_thresholds(50) == Settings(1, 10)
    assert load_settings(CONF / "settings.toml") == load_settings()


@pytest.mark.parametrize(
    ("link_count", "expected"),
    [(None, (5, 15)), (0, (1, 3)), (5000, (2, 5)), (300_000, (3, 10)), (3_000_000, (5, 15))],
)
def test_default_thresholds_scale_with_the_site(link_count, expected):
    assert BuildSettings().resolve_thresholds(link_count) == Settings(*expected)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"MIN_PAIR_DOCS = 3", "unknown field `MIN_PAIR_DOCS`"),
        (b"min_pair_docs = 0", ">= 1"),
        (b"min_pair_docs = true", "got `bool`"),
        (b"min_pair_docs: 3", "not valid TOML"),
        pytest.param(b"min_pair_docs = " + b"[" * 100_000, "not valid TOML", id="deep"),
        ("# 設定".encode("cp932"), "not UTF-8"),
    ],
)
def test_invalid_settings_are_rejected_with_the_cause(tmp_path, content, cause):
    (tmp_path / "settings.toml").write_bytes(content)
    with pytest.raises(WikianchorError, match=cause):
        load_settings(tmp_path / "settings.toml")


def test_a_profile_is_parsed_like_spark_defaults(tmp_path):
    (tmp_path / "a.conf").write_bytes(b"\xef\xbb\xbf# note\r\n\r\nspark.a  -Dx=1 -y\r\nspark.b=2\r\nspark.c : 3\r\n")
    assert load_profile(str(tmp_path / "a.conf")) == {"spark.a": "-Dx=1 -y", "spark.b": "2", "spark.c": "3"}


@pytest.mark.parametrize("role", ["driver", "executor"])
def test_the_cluster_profile_fits_the_default_limits_of_yarn(role):
    profile = load_profile("cluster")
    gibibytes = sum(int(profile[f"spark.{role}.{key}"].removesuffix("g")) for key in ("memory", "memoryOverhead"))
    assert gibibytes + 1 <= 8  # with the application master on the same node
    assert int(profile.get(f"spark.{role}.cores", 1)) <= 4


@pytest.mark.parametrize(
    ("master", "core_limit", "memory_gibibytes", "expected"),
    [
        (None, 8, 32, ("local[8]", "4096m")),
        (None, 64, 5, ("local[2]", "2048m")),
        (None, 64, 1, ("local[1]", "512m")),
        ("local[2]", 64, 256, ("local[2]", "2560m")),
        ("local[32, 2]", 4, 256, ("local[32]", "10240m")),
        ("local[*]", 4, 256, ("local[4]", "3072m")),
        ("local", 4, 256, ("local[1]", "2304m")),
    ],
)
def test_the_heap_follows_the_granted_cores_and_memory(master, core_limit, memory_gibibytes, expected):
    assert tuple(compute_local_properties(master, core_limit, memory_gibibytes * GIB).values()) == expected


@pytest.mark.parametrize(
    ("membership", "limits"),
    [
        ("0::/\n", {"memory.max": 5000}),
        ("0::/a/b\n", {"a/memory.max": 5000, "a/b/memory.max": "max"}),
        ("5:cpu:/x\n4:memory:/docker/a\n", {"memory/memory.limit_in_bytes": 5000}),
        ("4:memory:/a\n", {"memory/memory.limit_in_bytes": 1 << 62, "memory/a/memory.limit_in_bytes": 5000}),
    ],
)
def test_the_memory_limit_is_that_of_the_cgroup(tmp_path, membership, limits):
    assert get_memory_limit(tmp_path) > 5000
    files = {f"sys/fs/cgroup/{name}": f"{value}\n" for name, value in limits.items()}
    for name, content in (files | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert get_memory_limit(tmp_path) == 5000


def test_the_manifest_keeps_the_keys_of_format_1(toy_stats):
    stored = json.loads((toy_stats / "manifest.json").read_bytes())
    format_1_keys = "format_version build_id dump dump_date complete licence tokenizer parser settings counts seconds"
    assert list(stored) == [*re.findall(r"\w+", format_1_keys), "site", "has_title_list", "title_lists"]
    assert list(stored["dump"][0]) == ["name", "bytes", "sha256"]
    assert (stored["format_version"], stored["settings"]) == (2, {"min_anchor_count": 5, "min_pair_docs": 15})


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"format_version": 99}, "Upgrade wikianchor"),
        ({"tokenizer": {}}, "Install those versions"),
        ({"dump": 1}, "corrupt"),
    ],
)
def test_an_incompatible_manifest_is_rejected_with_the_fix(toy_stats, tmp_path, change, expected):
    (tmp_path / "manifest.json").write_text(json.dumps(json.loads((toy_stats / "manifest.json").read_bytes()) | change))
    with pytest.raises(WikianchorError, match=expected):
        read_manifest(tmp_path)
