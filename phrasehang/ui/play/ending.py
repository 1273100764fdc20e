"""How a round ended: in words, in lines to paste to friends, and in JSON."""

from dataclasses import asdict

from phrasehang.play.match import Match
from phrasehang.play.round import Round
from phrasehang.records.games import Result
from phrasehang.ui.terminal.text import HIT_TILE, MISS_TILE, Line, counted, line_of

TILES_A_ROW = 12


def ending_lines(round_: Round, match: Match | None = None) -> list[Line]:
    lines = [_verdict(round_), *_duel_lines(round_, with_record=match is None)]
    if match:
        lines.append(match_line(match))
    if round_.day is not None:
        lines += [[], *map(line_of, share_text(round_).splitlines())]
    return lines


def _verdict(round_: Round) -> Line:
    game = round_.game
    if game.won:
        return line_of(("good", "You won"), f" with {_cost(round_)}: ", ("board", game.secret))
    return line_of(("bad", "You lost."), " The answer: ", ("board", game.secret))


def _cost(round_: Round) -> str:
    misses = counted(round_.game.misses, "miss")
    return f"{misses} and {counted(round_.hints, 'hint')}" if round_.hints else misses


def _tally(result: Result) -> str:
    return counted(result.misses, "miss") if result.won else "lost"


def _duel_lines(round_: Round, with_record: bool) -> list[Line]:
    duel, yours = round_.duel, round_.result
    if duel is None:
        return []
    if duel.excuse:
        return [line_of(("faint", f"No duel: {duel.excuse}."))]
    theirs = duel.result
    if theirs is None:
        return [line_of(("faint", f"{duel.solver.name} has not finished this puzzle yet."))]
    if yours.beats(theirs):
        outcome = ("good", "you take the duel.")
    elif theirs.beats(yours):
        outcome = ("bad", f"{theirs.name} takes the duel.")
    else:
        outcome = ("note", "a draw.")
    their_tally = str(theirs.misses) if yours.won and theirs.won else _tally(theirs)
    lines = [line_of(f"You {_tally(yours)}, {theirs.name} {their_tally}: ", outcome)]
    if with_record and (score := round_.standing.duels.get(theirs.name)):
        lines.append(line_of(("faint", f"Against {theirs.name}: {score}")))
    return lines


def share_text(round_: Round) -> str:
    """A tile for each move says whether it hit, and nothing of the letter or the phrase."""
    game = round_.game
    tiles = "".join(HIT_TILE if turn.hit else MISS_TILE for turn in game.turns)
    rows = [tiles[start : start + TILES_A_ROW] for start in range(0, len(tiles), TILES_A_ROW)]
    facts = [f"{game.misses}/{game.rules.tries} misses" if game.won else "lost"]
    if round_.hints:
        facts.append(counted(round_.hints, "hint"))
    notes = ["Practice" if round_.uncounted_because else f"Streak {round_.standing.streak}"]
    if round_.duel and (theirs := round_.duel.result):
        notes.append(f"{theirs.name}: {_tally(theirs)}")
    return "\n".join([f"phrasehang #{round_.day}: {', '.join(facts)}", *rows, " | ".join(notes)])


def as_json(round_: Round, match: Match | None = None) -> dict[str, object]:
    """A daily puzzle that is left unfinished keeps its secret."""
    game, theirs = round_.game, round_.duel and round_.duel.result
    found = asdict(game.outcome) | {
        "hints": round_.hints,
        "player": round_.player,
        "counted": game.over and not round_.uncounted_because,
        "solver": None,
    }
    if theirs and game.over:
        found["solver"] = {"strategy": theirs.name, "won": theirs.won, "misses": theirs.misses}
    if not game.over:
        found["phrase"] = None
    if round_.day is not None:
        found |= {"day": round_.day, "share": share_text(round_) if game.over else None}
    if match:
        found["match"] = match.as_json()
    return found


def match_line(match: Match) -> Line:
    first, second = match.points
    score = f"{match.names[0]}\xa0{first}, {match.names[1]}\xa0{second}"
    if not match.is_decided:
        return line_of(("title", "Match: "), score)
    if match.winner is None:
        return line_of(("title", "Match drawn: "), score)
    how = " on fewer misses" if first == second else ""
    return line_of(("title", f"Match to {match.winner}{how}: "), score)
