"""`greedy`: the full belief, and always its likeliest letter."""

from phrasehang.solvers.engine import Engine


class Greedy(Engine):
    looks_ahead = False
