"""Find out what your agent does when its tools fail.

The names in `__all__` are the public API. Every submodule is internal, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from brownout._control import Control
    from brownout.core.errors import BrownoutError, HarnessError, UsageError

__all__ = ["BrownoutError", "Control", "HarnessError", "UsageError"]

_HOMES = {
    "BrownoutError": "core.errors",
    "Control": "_control",
    "HarnessError": "core.errors",
    "UsageError": "core.errors",
}


def __getattr__(name: str) -> Any:
    # Lazily, since every process of ours imports this package, and most need none of these.
    if name not in _HOMES:
        raise AttributeError(f"module 'brownout' has no attribute {name!r}")
    return getattr(import_module(f"brownout.{_HOMES[name]}"), name)
