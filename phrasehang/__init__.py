"""Hangman with whole phrases, and a solver for it.

The names in `__all__` are the public API, which docs/api.md describes. Every module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from phrasehang.errors import InputError, PhrasehangError

if TYPE_CHECKING:
    from phrasehang.api import (
        Board,
        advise,
        benchmark,
        generate,
        load_dictionary,
        load_model,
        pack,
        solve,
        words,
    )

__version__ = "1.1.0"
__all__ = [
    "Board",
    "InputError",
    "PhrasehangError",
    "advise",
    "benchmark",
    "generate",
    "load_dictionary",
    "load_model",
    "pack",
    "solve",
    "words",
]


def __getattr__(name: str) -> object:
    """Importing the package stays instant; the rest loads on first use."""
    if name in __all__:
        return getattr(import_module("phrasehang.api"), name)
    raise AttributeError(f"module 'phrasehang' has no attribute {name!r}")
