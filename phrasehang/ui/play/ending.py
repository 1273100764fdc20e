"""How a round ended, in words and in JSON."""

from itertools import zip_longest

from phrasehang.language.languages import ENGLISH, language_named
from phrasehang.play.codes import link_to
from phrasehang.play.match import Match
from phrasehang.play.views import Duel, Side, View
from phrasehang.records.games import DRAWN, WON
from phrasehang.ui.play.drawing import labels_of
from phrasehang.ui.terminal.text import (
    HIT_TILE,
    MISS_TILE,
    Line,
    Span,
    counted,
    line_of,
    padded,
    width_of,
)

LONGEST_ANSWER_SHOWN = 16
TILES_A_ROW = 12


def ending_lines(view: View, width: int, match: Match | None = None) -> list[Line]:
    lines = [_verdict(view)]
    if view.translation and view.translation not in view.clue:
        lines.append(line_of(("faint", "In English: "), view.translation))
    if view.duel:
        lines += _duel_lines(view, view.duel, width, with_score=match is None)
    if match:
        lines.append(match_line(match))
    if share := share_text(view):
        lines += [[], *map(line_of, share.splitlines())]
    return lines


def share_text(view: View) -> str:
    """Of a finished daily puzzle: whether each move hit, and nothing of the phrase."""
    if view.day is None or not view.outcome:
        return ""
    tiles = "".join(HIT_TILE if hit else MISS_TILE for hit in view.you.hits)
    rows = [tiles[start : start + TILES_A_ROW] for start in range(0, len(tiles), TILES_A_ROW)]
    result = f"{view.you.misses}/{view.tries} misses" if view.you.won else "lost"
    if view.hints:
        result += f", {counted(view.hints, 'hint')}"
    notes = ["Practice" if view.unranked else f"Streak {view.streak}"]
    if view.duel and (side := view.duel.side):
        notes.append(
            f"{view.duel.opponent}: {counted(side.misses, 'miss') if side.won else 'lost'}"
        )
    language = language_named(view.language)
    named = "" if language is ENGLISH else f" {language.name}"
    return "\n".join([f"phrasehang{named} #{view.day}: {result}", *rows, " | ".join(notes)])


def reply_lines(view: View, width: int) -> list[Line]:
    """A friend's game on the reader's own dare."""
    name, side = view.sender or "Your friend", view.you
    result = f"solved it with {_cost(side)}" if side.won else "did not solve it"
    return [
        line_of(f"{name} {result}: ", ("board", view.secret or "")),
        *_side_by_side([name], [side], width),
    ]


def code_line(code: str, site: str) -> Line:
    dare = link_to(code, site) if site else f"phrasehang play --code {code}"
    return line_of(("faint", "Dare a friend: "), dare)


def match_line(match: Match) -> Line:
    first, second = match.points
    score = f"{match.names[0]}\xa0{first}, {match.names[1]}\xa0{second}"
    if not match.is_decided:
        return line_of(("title", "Match: "), score)
    if match.winner is None:
        return line_of(("title", "Match drawn: "), score)
    how = " on fewer misses" if first == second else ""
    return line_of(("title", f"Match to {match.winner}{how}: "), score)


def _cost(side: Side) -> str:
    hints = f" and {counted(side.hints, 'hint')}" if side.hints else ""
    return counted(side.misses, "miss") + hints


def _verdict(view: View) -> Line:
    secret = "board", view.secret or ""
    if not view.you.won:
        return line_of(
            ("bad", f"You {'lost' if view.outcome == 'lost' else 'did not finish'}."),
            " The answer: ",
            secret,
        )
    return line_of(("good", "You won"), f" with {_cost(view.you)}: ", secret)


def _duel_lines(view: View, duel: Duel, width: int, with_score: bool) -> list[Line]:
    if duel.error:
        return [line_of(("faint", f"No duel: {duel.error}."))]
    if duel.side is None or not duel.outcome:
        return [line_of(("faint", f"{duel.opponent} has not finished this puzzle yet."))]
    outcome = {WON: ("good", "you take the duel."), DRAWN: ("note", "a draw.")}.get(
        duel.outcome, ("bad", f"{duel.opponent} takes the duel.")
    )
    facts = [f"Against {duel.opponent}: {duel.score}"] if duel.score and with_score else []
    if view.rating_change:
        facts.append(f"Rating\xa0{view.rating}\xa0({view.rating_change:+})")
    lines = _side_by_side(["You", duel.opponent], [view.you, duel.side], width)
    lines.append(line_of(_tally(view.you, duel.side, duel.opponent), outcome))
    return [*lines, line_of(("faint", "   ".join(facts)))] if facts else lines


def _tally(yours: Side, theirs: Side, name: str) -> str:
    """It names whatever settled the duel."""
    mine, other = (_cost(side) if side.won else "lost" for side in (yours, theirs))
    if yours.won and theirs.won:
        other = other if theirs.hints or yours.hints else str(theirs.misses)
        if yours.result().misses == theirs.result().misses:
            mine += f" in {counted(len(yours.hits), 'move')}"
            other += f" in {len(theirs.hits)}"
    elif not yours.won and not theirs.won:
        mine += f" with {counted(yours.found, 'letter')} found"
        other += f" with {theirs.found}"
    return f"You {mine}, {name} {other}: "


def _side_by_side(names: list[str], sides: list[Side], width: int) -> list[Line]:
    """A row for each side, and a column for each move. As on the keyboard, a hit is in brackets."""

    def cells(side: Side) -> list[Span]:
        return [
            ("good", f"[{'answer' if guess[1:] else guess}]")
            if hit
            else ("bad", f" {guess[:LONGEST_ANSWER_SHOWN]} ".replace(" ", "\xa0"))
            for guess, hit in zip(side.guesses, side.hits, strict=True)
        ]

    rows: list[Line] = []
    for column in zip_longest(*map(cells, sides), fillvalue=("", "")):
        size = max(width_of([cell]) for cell in column)
        if not rows or width_of(rows[-1]) + size > width:
            rows += labels_of(names)
        for row, cell in zip(rows[-len(sides) :], column, strict=True):
            row += padded([cell], size)
    return rows


def as_json(view: View, player: str, code: str, match: Match | None) -> dict[str, object]:
    """A daily puzzle that is left unfinished keeps its secret."""
    you, duel, theirs = view.you, view.duel, None
    if you.over and duel and (side := duel.side):
        theirs = {"strategy": duel.opponent, "won": side.won, "misses": side.misses}
        theirs["guesses"] = side.guesses
    wrong = iter(view.wrong_answers)  # as they were typed, which `guesses` may have censored
    pairs = zip(you.guesses, you.hits, strict=True)
    found: dict[str, object] = {
        "phrase": view.secret,
        "won": you.won,
        "misses": you.misses,
        "guesses": [guess if hit or not guess[1:] else next(wrong) for guess, hit in pairs],
        "tries_left": view.tries_left,
        "score": you.misses,
        "hints": view.hints,
        "player": player,
        "counted": you.over and not view.unranked,
        "solver": theirs,
        "duel": (duel and duel.outcome) or None,
        "rating": view.rating,
        "code": code or None,
    }
    if view.day is not None:
        found |= {"day": view.day, "share": share_text(view) or None}
    if match:
        found["match"] = {
            "round": len(match.rounds),
            "rounds": match.length,
            "players": match.names,
            "points": match.points,
            "winner": match.winner,
        }
    return found
