"""`expert`: the full belief, and a search for the move that wins most."""

from phrasehang.solvers.engine import Engine


class Expert(Engine):
    looks_ahead = True
