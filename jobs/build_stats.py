"""The statistics job, for `spark-submit jobs/build_stats.py --dump PATH --out STATS`."""

from jobs.build.command import build

if __name__ == "__main__":
    build()
