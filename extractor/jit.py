"""Decorators that compile functions with Numba."""

import pkgutil
import re
import sys
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from numba.core import event, types
from numba.core.registry import CPUDispatcher

_PROJECT_IMPORT = re.compile(rb"^from ((?:extractor|jobs)[\w.]*) import ", re.MULTILINE)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function`, cached on disk and without the GIL. Import what it uses with `from module import name`."""
    return _compile_function(function)


def inner_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile the body of a hot loop: inlined and without reference counting, so it cannot allocate arrays."""
    return _compile_function(function, forceinline=True, _nrt=False)


def _compile_function[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    # Numba's cache ignores changes to kernels and constants of other modules, so the cache key includes them.
    function.__qualname__ += f"_{_hash_module(function.__module__):08x}"
    dispatcher = _Kernel(function, {"nopython": True, "nogil": True, "error_model": "numpy", **options})
    with suppress(RuntimeError):  # raised if no cache directory is writable; each process then compiles in memory
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


class _Callee(CPUDispatcher):
    """A kernel as other kernels call it: without Python wrappers, and stored only as part of its callers."""

    def get_call_template(self, args: Sequence[Any], kws: Any) -> Any:
        # Numba would compile again for each constant argument and for each width of integer.
        argument_types = (types.int64 if arg in types.signed_domain else arg for arg in args)
        return super().get_call_template(tuple(map(types.unliteral, argument_types)), kws)


class _Kernel(CPUDispatcher):
    """A kernel as Python calls it. Calls from other kernels go to a `_Callee`, which compiles faster."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        options = options | {"no_cfunc_wrapper": True}
        super().__init__(function, targetoptions=options)
        self._callee = _Callee(function, targetoptions=options | {"no_cpython_wrapper": True})

    def __reduce__(self) -> tuple[Any, ...]:
        # Numba pickles the code, so a Spark worker would compile it again rather than load it from the cache.
        return pkgutil.resolve_name, (f"{self.py_func.__module__}:{self.py_func.__name__}",)

    @property
    def _numba_type_(self) -> types.Dispatcher:
        return types.Dispatcher(self._callee)


@cache
def _hash_module(name: str) -> int:
    """Return a checksum of a module's source and, if it defines kernels, of the project modules that it imports."""
    source = Path(sys.modules[name].__file__ or "").read_bytes()
    imports = _PROJECT_IMPORT.findall(source) if b"from extractor.jit import " in source and name != __name__ else []
    return zlib.crc32(source, sum(_hash_module(module.decode()) for module in imports) & 0xFFFFFFFF)


def is_missing_from_cache(function: Any) -> bool:
    """Return whether the kernel `function` is not compiled yet, and has a writable cache directory."""
    return (
        bool(function._cache.cache_path) and not function.signatures and not function._cache._cache_file._load_index()
    )


@cache
def print_compilation_notice() -> None:
    print("Compiling for this machine. Later runs reuse the result.", file=sys.stderr)


class _CompilationNotice(event.Listener):
    def on_start(self, _: event.Event) -> None:
        print_compilation_notice()

    def on_end(self, _: event.Event) -> None:
        pass


@cache
def announce_compilation() -> None:
    """Write one line to standard error when a kernel is first compiled rather than loaded from the cache."""
    event.register("numba:compile", _CompilationNotice())
