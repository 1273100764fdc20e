"""Write a graph as GraphML, as DOT, or through Graphviz as a picture."""

import shutil
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

import networkx as nx

from phrasehang.errors import InputError, PhrasehangError
from phrasehang.storage import atomic_write, check_outputs

PICTURES = (".png", ".svg")
FORMATS = (*PICTURES, ".dot", ".graphml")
DOT_SECONDS = 120
NO_GRAPHVIZ = (
    "a picture needs Graphviz: install it with `apt install graphviz` or `brew install graphviz`"
)
ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})


def quoted(text: str) -> str:
    return f'"{text.translate(ESCAPES)}"'


def dot_attributes(**values: str) -> str:
    return f"[{' '.join(f'{name}={quoted(value)}' for name, value in values.items())}]"


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURES


def check_graph_output(path: Path, inputs: Iterable[str | Path | None]) -> None:
    """Find what would go wrong, before the work that the file is to hold."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot write {path}: the name must end in {', '.join(FORMATS)}")
    check_outputs([path], inputs)
    if is_picture(path) and shutil.which("dot"):
        _draw(b"digraph { a }", path)


def write_graph(graph: nx.Graph, as_dot: Callable[[nx.Graph], str], path: Path) -> None:
    """If the picture cannot be drawn, the graph is kept as DOT, and the error says where."""
    if path.suffix.lower() == ".graphml":
        with atomic_write(path) as file:
            nx.write_graphml(graph, file)
        return
    content = as_dot(graph).encode()
    if is_picture(path):
        try:
            content = _draw(content, path)
        except PhrasehangError as error:
            kept = path.with_suffix(".dot")
            while kept.exists():
                kept = kept.with_suffix(".new.dot")
            write_graph(graph, as_dot, kept)
            raise PhrasehangError(f"{error}; the graph is kept in {kept}") from error
    with atomic_write(path) as file:
        file.write(content)


def _draw(source: bytes, path: Path) -> bytes:
    if not shutil.which("dot"):
        raise PhrasehangError(NO_GRAPHVIZ)
    command = ["dot", f"-T{path.suffix[1:].lower()}"]
    try:
        drawn = subprocess.run(command, input=source, capture_output=True, timeout=DOT_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PhrasehangError(f"Graphviz's dot failed: {error}") from error
    if drawn.returncode or not drawn.stdout:
        cause = " ".join(drawn.stderr.decode(errors="replace").split())[:200]
        raise PhrasehangError(
            f"Graphviz's dot failed: {cause or f'exit status {drawn.returncode}'}"
        )
    return drawn.stdout
