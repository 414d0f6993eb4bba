"""The numba decorators and options with which the physics engine is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath, so results repeat bit for bit. The kernel owns no memory, so it needs no
# reference counts, which would otherwise cost more than the physics.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}


def compiled(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    jit = numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)
    return cast(Function, jit(function))


def shared(function: Function) -> Function:
    """Compile a large function that has several callers, none of which gets its own copy."""
    jit = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)
    return cast(Function, jit(function))


def folded(function: Function) -> Function:
    """Have numba inline a large function into its one caller, so that it is compiled only once."""
    return cast(Function, numba.njit(inline="always", **OPTIONS)(function))
