"""Starts Spark with the properties that the job needs."""

import os
import sys
import warnings
from collections.abc import Mapping

from pyspark import SparkConf, SparkContext
from pyspark.sql import SparkSession

from jobs.build.config import CONF, load_profile
from jobs.build.spark.resources import compute_local_properties, get_core_limit, get_memory_limit
from jobs.java import find_java_home

# Several tasks for each core keep the cores busy until the last task ends.
TASKS_PER_CORE = 4
MIN_PARTITION_COUNT = "spark.sql.files.minPartitionNum"

JOB_DEFAULTS = {
    "spark.app.name": "wikianchor",
    "spark.ui.showConsoleProgress": str(sys.stderr.isatty()).lower(),
    "spark.sql.files.maxPartitionBytes": "64m",
    "spark.sql.files.openCostInBytes": "1m",
    "spark.sql.execution.arrow.maxBytesPerBatch": "4m",
    # Without this, Spark sorts a task's output files by table before it writes any.
    "spark.sql.maxConcurrentOutputFileWriters": "8",
}


def start_spark(profile: Mapping[str, str] | None, overrides: Mapping[str, str]) -> SparkSession:
    """Start or return the session. Precedence: `overrides`, the options of spark-submit, `profile`, the defaults."""
    # The job uses Arrow only, so PySpark's support of pandas does not matter.
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas", FutureWarning)
    if "PYSPARK_GATEWAY_PORT" in os.environ:  # started by spark-submit
        launcher_properties = {"spark.log.level": "OFF"} | _get_submitted_properties()
    else:
        os.environ["JAVA_HOME"] = str(find_java_home())
        os.environ["LC_ALL"] = "C.UTF-8"  # in a locale that is not UTF-8, Java cannot open non-ASCII file names
        log_option = f"-Dlog4j2.configurationFile={(CONF / 'log4j2.properties').as_uri()}"
        launcher_properties = {"spark.driver.defaultJavaOptions": log_option}
    requested = {**(profile or {}), **launcher_properties, **overrides}
    defaults = dict(JOB_DEFAULTS)
    if requested.get("spark.master", "local").startswith("local"):
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        # A worker starts with `python -m`, which would import a `jobs.py` of the user's working directory.
        defaults["spark.executorEnv.PYTHONSAFEPATH"] = "1"
        defaults |= compute_local_properties(requested.get("spark.master"), get_core_limit(), get_memory_limit())
        defaults |= load_profile("laptop") if profile is None else {}
    properties = defaults | requested
    spark = SparkSession.builder.config(conf=SparkConf().setAll(list(properties.items()))).getOrCreate()
    spark.conf.set(MIN_PARTITION_COUNT, properties.get(MIN_PARTITION_COUNT, str(get_task_count(spark))))
    return spark


def get_task_count(spark: SparkSession) -> int:
    return TASKS_PER_CORE * spark.sparkContext.defaultParallelism


def _get_submitted_properties() -> dict[str, str]:
    SparkContext._ensure_initialized()
    return dict(SparkConf().getAll())
