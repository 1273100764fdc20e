"""Read, prune and draw a call graph."""

from collections import defaultdict
from collections.abc import Iterable

import networkx as nx

from phrasehang.graphs import dot_attributes, quoted

ROOT = "__main__"
READABLE_SHARE = 0.01


def total_seconds(graph: nx.DiGraph) -> float:
    return float(graph.nodes[ROOT]["inclusive_seconds"]) or 1e-9


def add_stages(graph: nx.DiGraph, stages: Iterable[tuple[str, str, int, float]]) -> None:
    """Add calls to compiled stages. Their time comes out of their callers' own."""
    stages = list(stages)
    for _, stage, _, _ in stages:
        module, unused = stage.rpartition(".")[0], {"inclusive_seconds": 0.0, "own_seconds": 0.0}
        graph.add_node(stage, module=module, calls=0, compiled=True, **unused)
    for caller, stage, calls, seconds in stages:
        node, edge = graph.nodes[stage], graph.get_edge_data(caller, stage, {})
        calls_so_far, seconds_so_far = edge.get("calls", 0), edge.get("seconds", 0.0)
        graph.add_edge(caller, stage, calls=calls_so_far + calls, seconds=seconds_so_far + seconds)
        node["calls"] += calls
        node["inclusive_seconds"] += seconds
        node["own_seconds"] += seconds
        graph.nodes[caller]["own_seconds"] -= seconds


def title_of(graph: nx.DiGraph, name: str) -> str:
    return f"{name} (compiled)" if graph.nodes[name]["compiled"] else name


def hottest_functions(graph: nx.DiGraph, count: int) -> list[str]:
    functions = [name for name in graph if name != ROOT]
    return sorted(functions, key=lambda name: -graph.nodes[name]["own_seconds"])[:count]


def hottest_path(graph: nx.DiGraph) -> list[str]:
    """From the top, always into the callee that took the most time."""
    path = [ROOT]
    while edges := [
        (e["seconds"], name) for name, e in graph[path[-1]].items() if name not in path
    ]:
        path.append(max(edges)[1])
    return path[1:]


def pruned(graph: nx.DiGraph, min_share: float) -> nx.DiGraph:
    """The functions that took `min_share` of the time, each with a way up to the top."""
    least = min_share * total_seconds(graph)
    kept = {name for name, seconds in graph.nodes(data="inclusive_seconds") if seconds >= least}
    kept.add(ROOT)
    for name in kept - nx.descendants(graph.subgraph(kept), ROOT):
        kept.update(nx.shortest_path(graph, ROOT, name))
    return graph.subgraph(kept).copy()


def as_dot(graph: nx.DiGraph) -> str:
    """Grouped by module. The more of the time a function took by itself, the redder it is."""
    total = total_seconds(graph)
    by_module = defaultdict(list)
    for name, node in graph.nodes(data=True):
        own = node["own_seconds"] / total
        label = (
            f"{title_of(graph, name).removeprefix(node['module'] + '.')}\n"
            f"{node['calls']:,} {'call' if node['calls'] == 1 else 'calls'}\n"
            f"{node['inclusive_seconds'] / total:.1%} in all, {own:.1%} own"
        )
        heat = min(own, 1) ** 0.5
        look = dot_attributes(
            label=label, fillcolor=f"{0.14 * (1 - heat):.3f} {0.05 + 0.7 * heat:.3f} 1"
        )
        by_module[node["module"]].append(f"{quoted(name)} {look}")
    lines = [
        'graph [fontname="sans-serif" fontsize=11 style=rounded color=gray70 fontcolor=gray30 '
        "labeljust=l ranksep=0.35 newrank=true]",
        'node [fontname="sans-serif" fontsize=11 shape=box style="filled,rounded"]',
        'edge [fontname="sans-serif" fontsize=10 color=gray40]',
        *by_module.pop(""),
    ]
    for module, nodes in by_module.items():
        title = f"label={quoted(module.removeprefix('phrasehang.'))}"
        lines += [f"subgraph {quoted('cluster ' + module)} {{", title, *nodes, "}"]
    for caller, callee, edge in graph.edges(data=True):
        width = f"{0.6 + 3 * edge['seconds'] / total:.1f}"
        look = dot_attributes(label=f" {edge['calls']:,}", penwidth=width)
        lines.append(f"{quoted(caller)} -> {quoted(callee)} {look}")
    return "\n".join(["digraph calls {", *lines, "}\n"])
