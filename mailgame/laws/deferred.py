"""NumPy and the modules built on it, loaded at first use. To word or draw a table needs none of them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["c", "engine", "np", "probing"]


class _Deferred:
    """importlib's LazyLoader is not safe between threads before Python 3.12."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(import_module(self._module), name))
        return value


if TYPE_CHECKING:
    import numpy as np

    from mailgame.laws import columns as c
    from mailgame.laws import engine
    from mailgame.laws import probes as probing
else:
    np = _Deferred("numpy")
    c, engine, probing = (_Deferred(f"mailgame.laws.{name}") for name in ("columns", "engine", "probes"))
