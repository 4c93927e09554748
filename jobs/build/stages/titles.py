"""An optional stage: reads the title lists. It runs first, so that an invalid list fails before the long stages."""

import pyarrow as pa
import pyarrow.compute as pc

from extractor.dump.title_lists import read_title_list
from extractor.languages import get_language
from extractor.site import Site
from jobs.build.spark.parquet import write_from_driver
from jobs.build.spark.storage import Location
from jobs.build.workspace import Counters

TITLE_SCHEMA = pa.schema([("title", pa.string()), ("phrase", pa.string())])


def write_titles(title_lists: list[Location], site: Site, directory: Location) -> Counters:
    """Write the distinct titles of `title_lists` and their match keys."""
    chunks = []
    for file in title_lists:
        with file.get_local_path() as path:
            chunks.append(pa.array(read_title_list(path, site, str(file)), pa.string()))
    titles = pc.unique(pa.chunked_array(chunks))
    phrases = pa.array(map(get_language(site.language).get_match_key, titles.to_pylist()), pa.string())
    write_from_driver(pa.table([titles, phrases], schema=TITLE_SCHEMA), directory)
    return {}
