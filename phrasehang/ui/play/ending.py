"""How a round ended, in words and in JSON."""

from dataclasses import asdict
from itertools import zip_longest

from phrasehang.play.match import Match
from phrasehang.play.round import Round
from phrasehang.play.views import Duel, Side, View
from phrasehang.records.games import DRAWN, WON
from phrasehang.ui.play.drawing import label_of
from phrasehang.ui.terminal.text import Line, Span, counted, line_of, padded, width_of

LONGEST_ANSWER_SHOWN = 16


def ending_lines(view: View, width: int, match: Match | None = None) -> list[Line]:
    lines = [_verdict(view)]
    if view.translation and view.translation not in view.clue:
        lines.append(line_of(("faint", "In English: "), view.translation))
    if view.duel:
        lines += _duel_lines(view, view.duel, width, with_score=match is None)
    if match:
        lines.append(match_line(match))
    if view.share:
        lines += [[], *map(line_of, view.share.splitlines())]
    return lines


def code_line(code: str) -> Line:
    return line_of(("faint", "Dare a friend: "), f"phrasehang play --code {code}")


def match_line(match: Match) -> Line:
    first, second = match.points
    score = f"{match.names[0]}\xa0{first}, {match.names[1]}\xa0{second}"
    if not match.is_decided:
        return line_of(("title", "Match: "), score)
    if match.winner is None:
        return line_of(("title", "Match drawn: "), score)
    how = " on fewer misses" if first == second else ""
    return line_of(("title", f"Match to {match.winner}{how}: "), score)


def _verdict(view: View) -> Line:
    if not view.you.won:
        return line_of(("bad", "You lost."), " The answer: ", ("board", view.pattern))
    hints = f" and {counted(view.hints, 'hint')}" if view.hints else ""
    cost = counted(view.you.misses, "miss") + hints
    return line_of(("good", "You won"), f" with {cost}: ", ("board", view.pattern))


def _duel_lines(view: View, duel: Duel, width: int, with_score: bool) -> list[Line]:
    if duel.error:
        return [line_of(("faint", f"No duel: {duel.error}."))]
    if duel.side is None:
        return [line_of(("faint", f"{duel.opponent} has not finished this puzzle yet."))]
    outcome = {WON: ("good", "you take the duel."), DRAWN: ("note", "a draw.")}.get(
        duel.outcome, ("bad", f"{duel.opponent} takes the duel.")
    )
    facts = [f"Against {duel.opponent}: {duel.score}"] if duel.score and with_score else []
    if view.rating_change:
        facts.append(f"Rating\xa0{view.rating}\xa0({view.rating_change:+})")
    lines = [*_side_by_side(view, duel.side, width), line_of(_tally(view.you, duel.side), outcome)]
    return [*lines, line_of(("faint", "   ".join(facts)))] if facts else lines


def _tally(yours: Side, theirs: Side) -> str:
    """It names whatever settled the duel."""
    mine, other = (counted(s.misses, "miss") if s.won else "lost" for s in (yours, theirs))
    if yours.won and theirs.won:
        other = str(theirs.misses)
        if yours.misses == theirs.misses:
            mine += f" in {counted(len(yours.hits), 'move')}"
            other += f" in {len(theirs.hits)}"
    elif not yours.won and not theirs.won:
        mine += f" with {counted(yours.found, 'letter')} found"
        other += f" with {theirs.found}"
    return f"You {mine}, {theirs.name} {other}: "


def _side_by_side(view: View, theirs: Side, width: int) -> list[Line]:
    """Two rows, a column for each move. As on the keyboard, a hit is in brackets."""

    def cells(side: Side) -> list[Span]:
        return [
            ("good", f"[{'answer' if guess[1:] else guess}]")
            if hit
            else ("bad", f" {guess[:LONGEST_ANSWER_SHOWN]} ".replace(" ", "\xa0"))
            for guess, hit in zip(side.guesses, side.hits, strict=True)
        ]

    rows: list[Line] = []
    for pair in zip_longest(cells(view.you), cells(theirs), fillvalue=("", "")):
        size = max(width_of([cell]) for cell in pair)
        if not rows or width_of(rows[-1]) + size > width:
            rows += [label_of("You", view), label_of(theirs.name, view)]
        rows[-2] += padded([pair[0]], size)
        rows[-1] += padded([pair[1]], size)
    return rows


def as_json(round_: Round, match: Match | None = None) -> dict[str, object]:
    """A daily puzzle that is left unfinished keeps its secret."""
    view, theirs = round_.view(), None
    if view.you.over and view.duel and (side := view.duel.side):
        theirs = {"strategy": side.name, "won": side.won, "misses": side.misses}
        theirs["guesses"] = side.guesses
    found = asdict(round_.game.outcome) | {
        "phrase": view.secret,
        "hints": view.hints,
        "player": round_.name,
        "counted": view.you.over and not view.unranked_reason,
        "solver": theirs,
        "duel": (view.duel and view.duel.outcome) or None,
        "rating": view.rating or round(round_.rating_before),
        "code": round_.code() or None,
    }
    if view.day is not None:
        found |= {"day": view.day, "share": view.share or None}
    if match:
        found["match"] = {
            "round": len(match.rounds),
            "rounds": match.length,
            "players": match.names,
            "points": match.points,
            "winner": match.winner,
        }
    return found
