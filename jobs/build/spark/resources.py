"""Sizes a local Spark by the cores and memory that this process may use."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import psutil
from joblib import cpu_count

MIB, GIB = 1 << 20, 1 << 30
# Each core runs a Python worker; the reserve is for the JVM and the driver.
MEMORY_PER_CORE, RESERVED_MEMORY = GIB, 3 * GIB
BASE_HEAP, HEAP_PER_CORE = 2 * GIB, 256 * MIB
# Spark refuses to start with less than 450 MiB. The Python processes need most of the memory.
MIN_HEAP, MAX_HEAP_SHARE = 512 * MIB, 0.4
LOCAL_MASTER = re.compile(r"local(?:\[\s*(\d+|\*)\s*(?:,\s*\d+\s*)?\])?")


def compute_local_properties(master: str | None, core_limit: int, memory_limit: int) -> dict[str, str]:
    """Return the master and the heap size. A thread count in `master`, as in local[4], overrides `core_limit`."""
    if match := LOCAL_MASTER.fullmatch(master or ""):
        core_count = core_limit if match[1] == "*" else int(match[1] or 1)
    else:
        core_count = max(1, min(core_limit, (memory_limit - RESERVED_MEMORY) // MEMORY_PER_CORE))
    heap = max(MIN_HEAP, min(BASE_HEAP + HEAP_PER_CORE * core_count, int(MAX_HEAP_SHARE * memory_limit)))
    return {"spark.master": f"local[{core_count}]", "spark.driver.memory": f"{heap // MIB}m"}


def get_core_limit() -> int:
    """Return the number of cores, within the CPU affinity and the cgroup quota."""
    return cpu_count()


def get_memory_limit(root: Path = Path("/")) -> int:
    """Return the physical memory in bytes, or the smallest limit of this process's cgroups and their ancestors."""
    values = (path.read_text().strip() for path in _list_limit_files(root) if path.is_file())
    return min([psutil.virtual_memory().total, *(int(value) for value in values if value != "max")])


def _list_limit_files(root: Path) -> Iterator[Path]:
    membership = root / "proc/self/cgroup"  # Linux only
    for line in membership.read_text().splitlines() if membership.exists() else []:
        _, controllers, name = line.split(":", 2)
        group = PurePosixPath(name.lstrip("/"))
        for ancestor in (group, *group.parents):
            if not controllers:  # cgroup v2
                yield root / "sys/fs/cgroup" / ancestor / "memory.max"
            elif "memory" in controllers.split(","):
                yield root / "sys/fs/cgroup/memory" / ancestor / "memory.limit_in_bytes"
