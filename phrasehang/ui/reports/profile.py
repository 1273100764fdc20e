"""A call graph, as a table and as a file."""

from pathlib import Path

import networkx as nx

from phrasehang.graphs import is_picture, write_graph
from phrasehang.profiling import callgraph
from phrasehang.ui.terminal.console import Console

FUNCTIONS_LISTED = 12


def show_profile(
    console: Console, graph: nx.DiGraph, output: Path | None, min_share: float | None = None
) -> None:
    if output is None:
        _show_functions(console, graph)
        return
    if min_share is None:
        min_share = callgraph.READABLE_SHARE if is_picture(output) else 0.0
    try:
        _show_functions(console, graph)
    finally:  # a closed pipe must not cost the file
        write_graph(callgraph.pruned(graph, min_share), callgraph.as_dot, output)
    console.say(f"Wrote {output}")


def _show_functions(console: Console, graph: nx.DiGraph) -> None:
    total, path = callgraph.total_seconds(graph), callgraph.hottest_path(graph)
    if console.as_json:
        functions = [
            {"name": name, **graph.nodes[name], "callers": _callers(graph, name)}
            for name in callgraph.hottest_functions(graph, len(graph))
        ]
        console.emit({"seconds": total, "functions": functions, "hottest_path": path})
    else:
        console.say(
            ("title", "Hottest functions"),
            f" of {len(graph) - 1}, in {total * 1000:,.1f} ms of work",
        )
        console.table(
            ("Own ms", "In all", "Calls", "Function"),
            [_row(graph, name) for name in callgraph.hottest_functions(graph, FUNCTIONS_LISTED)],
            ">>>",
        )
        if stages := [name for name, compiled in graph.nodes(data="compiled") if compiled]:
            console.say(("title", "Compiled stages"))
            rows = [_stage_row(graph, name) for name in stages]
            console.table(("Own ms", "In all", "Calls", "Stage", "Called by"), rows, ">>>")
        console.say(("title", "Hottest path"))
        console.table(
            ("Own ms", "In all", "Calls", "Function"), [_row(graph, name) for name in path], ">>>"
        )


def _callers(graph: nx.DiGraph, name: str) -> dict[str, int]:
    return {caller: calls for caller, _, calls in graph.in_edges(name, data="calls")}


def _stage_row(graph: nx.DiGraph, name: str) -> tuple[str, ...]:
    callers = ", ".join(caller.rpartition(".")[2] for caller in _callers(graph, name))
    return *_row(graph, name)[:3], ".".join(name.split(".")[-2:]), callers


def _row(graph: nx.DiGraph, name: str) -> tuple[str, ...]:
    node = graph.nodes[name]
    times = (f"{node[kind] * 1000:,.2f}" for kind in ("own_seconds", "inclusive_seconds"))
    return (
        *times,
        f"{node['calls']:,}",
        callgraph.title_of(graph, name).removeprefix("phrasehang."),
    )
