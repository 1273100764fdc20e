"""Fail if a function is too complex, by radon. Ruff's own check does not count `and` and `or`."""

import sys
from pathlib import Path

from radon.complexity import add_inner_blocks, cc_visit

LIMIT = 15
FOLDERS = ("phrasehang", "dictionaries", "docs", "scripts")
EXEMPT = Path("phrasehang/solvers/kernels")  # compiled code, in which a call has a cost

faults = [
    f"{path}:{block.lineno}: {block.name} has a complexity of {block.complexity}, over {LIMIT}"
    for folder in FOLDERS
    for path in sorted(Path(folder).rglob("*.py"))
    if not path.is_relative_to(EXEMPT)
    for block in add_inner_blocks(cc_visit(path.read_text(encoding="utf-8")))
    if block.letter != "C" and block.complexity > LIMIT  # C is a class's average
]
sys.exit("\n".join(faults) or None)
