"""The data files that ship with the program."""

from functools import cache
from pathlib import Path


def bundled_path(name: str) -> Path:
    """Installed, the folder is inside the package; in a checkout, it is beside it."""
    package = Path(__file__).parent.parent
    inside = package / "dictionaries"
    return (inside if inside.is_dir() else package.parent / "dictionaries") / name


@cache
def bundled_words(name: str) -> tuple[str, ...]:
    return tuple(bundled_path(name).read_text(encoding="utf-8").split())
