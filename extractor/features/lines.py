"""The line of each token."""

import numpy as np

from extractor.arrays import Int8Array, Int32Array
from extractor.jit import kernel
from extractor.languages.token_classes import LINE_BREAK


@kernel
def find_line_tokens(classes: Int8Array) -> tuple[Int32Array, Int32Array]:
    """Return, for each token, the first token of its line and the line break that ends it."""
    first_tokens, break_tokens = np.empty(len(classes), np.int32), np.empty(len(classes), np.int32)
    first = 0
    for token in range(len(classes)):
        if classes[token] == LINE_BREAK:
            for member in range(first, token + 1):
                first_tokens[member], break_tokens[member] = first, token
            first = token + 1
    return first_tokens, break_tokens
