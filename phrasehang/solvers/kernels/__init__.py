"""The compiled core of `greedy` and `expert`.

A move passes through four stages, each with a record of its own. docs/solver.md defines the terms.

    board       parses the board into words
    candidates  finds the known words that fit each one, with `index`
    belief      gives each letter's chance, with `unknown`, `lattice` and `phrases`
    decision    chooses the move, with `search`

`tuning` holds their numbers, and `timing` the clock that `profile` reads.
`referee` is the way in from Python. `jit`, `lanes` and `structs` are the tools that they share.
Only the `compiler` process imports numba, through `codegen`, `references` and `instrument`.
"""
