import pyarrow.parquet as pq
import pytest
from pyspark.sql import SparkSession

from extractor.stats.schemas import SCHEMAS
from jobs.build.pipeline import build_tables
from jobs.build.request import BuildRequest
from jobs.build.spark.session import start_spark

SORT_KEYS = {"articles": ["page_id"], "pairs": ["x", "y"], "links": ["source_id", "target_id"]}


@pytest.fixture
def spark():
    """The running session, or a new one if another test has stopped it."""
    session = SparkSession.getActiveSession() or start_spark(None, {})
    session.conf.set("spark.sql.files.minPartitionNum", 2)
    session.conf.set("spark.sql.files.maxPartitionBytes", "64m")
    return session


@pytest.fixture(scope="package", autouse=True)
def stop_spark():
    yield
    if session := SparkSession.getActiveSession():
        session.stop()


@pytest.fixture
def build(spark):
    def run_build(dumps, output, report=lambda line: None, **options):
        return build_tables(spark, BuildRequest(dumps=list(map(str, dumps)), output=str(output), **options), report)

    return run_build


@pytest.fixture(scope="session")
def read_tables():
    def read_rows(stats):
        tables = {name: pq.read_table(stats / name) for name in SCHEMAS}
        for name, keys in SORT_KEYS.items():
            tables[name] = tables[name].sort_by([(key, "ascending") for key in keys])
        return {name: table.to_pylist() for name, table in tables.items()}

    return read_rows


@pytest.fixture(scope="session")
def read_files():
    return lambda root: {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}
