"""The compiled core of `greedy` and `expert`. Importing any module here loads numba.

A move flows through them in this order: `reading` splits the board into words, `candidates`
finds the words that fit, `unknown` adds spellings that are not in the lexicon, `context`
weighs words by their neighbours, `belief` combines the three, `search` looks ahead, and
`policy` decides. `referee` plays whole games without going back to Python.
"""
