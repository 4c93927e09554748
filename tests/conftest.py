import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

TOY_DUMP = Path(__file__).parents[1] / "jobs" / "demo" / "toy-dump.xml"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    directory = Path(__file__).parents[2] / "shared" / "data"
    if not directory.is_dir():
        pytest.skip("needs the outside data in ../shared/data")
    return directory


@pytest.fixture(scope="session")
def create_once(tmp_path_factory):
    """Return a function that creates a directory once for all of pytest-xdist's workers."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def create_directory(name, create):
        with FileLock(root / f"{name}.lock"):
            if not (root / "toy" / name).exists():
                create(root / "toy" / name)
        return root / "toy" / name

    return create_directory


@pytest.fixture(scope="session")
def toy_stats(create_once):
    from jobs.build.launch import launch_build

    return create_once("stats", lambda directory: launch_build([TOY_DUMP], directory))


@pytest.fixture(scope="session")
def toy_model(toy_stats, create_once):
    from extractor.training.train import train

    return create_once("model", lambda directory: train(toy_stats, directory))


def pytest_collection_modifyitems(items):
    for item in items:
        if {"toy_stats", "spark"} & set(item.fixturenames):
            item.add_marker(pytest.mark.spark)
