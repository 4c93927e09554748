"""The `links` table: the distinct edges between articles, with redirects followed."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from extractor.stats.schemas import SCHEMAS


def list_links(articles: pa.Table) -> pa.Table:
    """Return `source_id` and the `target` title of every link in `articles`."""
    source_ids = articles["page_id"].take(pc.list_parent_indices(articles["links"]))
    return pa.table({"source_id": source_ids, "target": pc.struct_field(pc.list_flatten(articles["links"]), "target")})


def resolve_links(links: pa.Table, page_ids: pa.Table) -> pa.Table:
    """Return sorted edges without duplicates and self-links. `page_ids` maps titles and redirects to page ids."""
    # A task has far fewer distinct targets than the wiki has titles, so the hash table is built from the targets.
    targets = links["target"].combine_chunks().dictionary_encode()
    target_indices = pc.index_in(page_ids["title"], targets.dictionary)
    target_ids = np.full(len(targets.dictionary), -1, np.int64)
    # A page that was moved while the dump was written can leave a duplicate title. As in `targets`, the first wins.
    indices, first_rows = np.unique(target_indices.drop_null().to_numpy(), return_index=True)
    target_ids[indices] = page_ids["page_id"].filter(target_indices.is_valid()).to_numpy()[first_rows]
    edges = pa.table([links["source_id"], target_ids[targets.indices.to_numpy()]], schema=SCHEMAS["links"])
    edges = edges.filter((pc.field("target_id") >= 0) & (pc.field("target_id") != pc.field("source_id")))
    edges = edges.group_by(edges.column_names, use_threads=False).aggregate([])
    return edges.sort_by([(name, "ascending") for name in edges.column_names])
