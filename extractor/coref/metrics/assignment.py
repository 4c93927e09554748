"""Maximum-weight bipartite matching on sparse weights."""

from collections.abc import Mapping

from extractor.coref.chains import find_components
from extractor.errors import WikianchorError

MAX_ASSIGNMENT_CELLS = 25_000_000  # of one dense matrix: 200 MB

type Cell = tuple[int, int]  # row, column


def find_best_assignment(weights: Mapping[Cell, float]) -> list[Cell]:
    """Return the cells, at most one per row and column, with the largest total of the positive `weights`."""
    first_in_row: dict[int, Cell] = {}
    first_in_column: dict[int, Cell] = {}
    conflicts = [(cell, first_in_row.setdefault(cell[0], cell)) for cell in weights]
    conflicts += [(cell, first_in_column.setdefault(cell[1], cell)) for cell in weights]
    return [cell for component in find_components(weights, conflicts) for cell in _solve_component(component, weights)]


def _solve_component(cells: list[Cell], weights: Mapping[Cell, float]) -> list[Cell]:
    cell_rows, cell_columns = zip(*cells, strict=True)
    rows, columns = sorted(set(cell_rows)), sorted(set(cell_columns))
    if len(rows) == 1 or len(columns) == 1:
        return [max(cells, key=weights.__getitem__)]
    if len(rows) * len(columns) > MAX_ASSIGNMENT_CELLS:
        raise WikianchorError(
            f"Aligning {len(rows):,} key items with {len(columns):,} response items of one document exceeds the limit "
            f"of {MAX_ASSIGNMENT_CELLS:,} pairs. Split the document."
        )
    # Imported lazily: the import takes longer than scoring a small corpus, which never reaches this point.
    import numpy as np
    from scipy.optimize import linear_sum_assignment

    matrix = np.zeros((len(rows), len(columns)))
    matrix[np.searchsorted(rows, cell_rows), np.searchsorted(columns, cell_columns)] = [weights[cell] for cell in cells]
    assignment = zip(*linear_sum_assignment(matrix, maximize=True), strict=True)
    return [(rows[row], columns[column]) for row, column in assignment if matrix[row, column]]
