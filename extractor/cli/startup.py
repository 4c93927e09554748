"""Opens the model for a short-lived command, with less start-up work."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from extractor.linking.extractor import Extractor

_BLAS_MODULE = "scipy.linalg"


def load_extractor(model: Path | None, *, is_linking: bool = True) -> Extractor:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and --jobs uses processes
    gc.disable()  # imports create many objects and no garbage
    # Numba's first call imports SciPy's BLAS only to see whether it exists. None makes that import fail at once.
    is_hidden = sys.modules.setdefault(_BLAS_MODULE, None) is None  # type: ignore[arg-type]
    try:
        from extractor.cli.compilation import compile_kernels
        from extractor.jit import announce_compilation
        from extractor.linking.extractor import Extractor

        announce_compilation()
        extractor = Extractor.load(model)
        if is_linking:
            compile_kernels(extractor)
        extractor.find_target("a")  # the first call of a kernel
        return extractor
    finally:
        if is_hidden:
            del sys.modules[_BLAS_MODULE]
        gc.freeze()
        gc.enable()
