"""Draw a round at any size. As the window shrinks, decoration goes first and the phrase last."""

from itertools import zip_longest

from phrasehang.hangman.game import Verdict
from phrasehang.language.letters import BLANK
from phrasehang.play.round import Played
from phrasehang.play.views import Side, View
from phrasehang.ui.play.pictures import picture_of
from phrasehang.ui.terminal.text import Line, Span, counted, line_of, padded, width_of, wrap
from phrasehang.ui.watch import misses_of

WIDEST_BAR, WIDEST_NAME = 20, 14
FREE_MOVES = {
    None: "{} is from another alphabet.",
    Verdict.REPEATED: "You have tried {} already.",
    Verdict.CANNOT_FIT: "{} cannot fit the board.",
    Verdict.INVALID: "That is not a letter.",
}


def played_line(played: Played) -> Line:
    move, verdict = played.move, played.verdict
    if verdict is Verdict.HIT:
        return line_of(("good", "Yes: "), f"{played.found} x {move.text}")
    if verdict is Verdict.MISS:
        said = "it is not" if move.is_answer else "there is no"
        return line_of(("bad", "No: "), f"{said} {move.text}")
    return line_of(("note", f"{FREE_MOVES[verdict].format(move.text)} No try lost."))


def about_lines(view: View) -> list[Line]:
    labelled = ("Category", view.category), ("Clue", view.clue)
    return [line_of(("faint", f"{label}: "), text) for label, text in labelled if text]


def opening_lines(view: View) -> list[Line]:
    lines = [line_of(("note", view.note))] if view.note else []
    if view.unranked_reason:
        lines.append(line_of(("faint", f"Not counted in your streak: {view.unranked_reason}.")))
    return lines


def label_of(name: str, view: View) -> Line:
    """A side's name, as wide as the other's."""
    widest = width_of(line_of(view.duel.opponent[:WIDEST_NAME])) if view.duel else 0
    return padded(line_of(name[:WIDEST_NAME]), max(widest, len("You")) + 2)


def race_lines(view: View, width: int) -> list[Line]:
    """How far each side of a duel has got. The opponent's letters are not among the facts."""
    duel = view.duel
    if duel is None or duel.error:
        return []
    bar_width = max(min(WIDEST_BAR, width - width_of(label_of("", view)) - 32), 0)

    def row(name: str, side: Side) -> Line:
        filled = side.found * bar_width // side.letters
        state = (("good", "solved") if side.won else ("bad", "lost")) if side.over else ""
        if side.hits and not side.over and side is not view.you:
            state = ("faint", "hit" if side.hits[-1] else "missed")
        return label_of(name, view) + line_of(
            ("title", "█" * filled),
            ("faint", "·" * (bar_width - filled)),
            f" {side.found:>2}/{side.letters}  ",
            ("bad" if side.misses else "faint", f"{counted(side.misses, 'miss'):<10}"),
            state,
        )

    waiting = label_of(duel.opponent, view) + line_of(("faint", "is getting ready..."))
    return [row("You", view.you), row(duel.opponent, duel.side) if duel.side else waiting]


def _keyboard(view: View) -> list[Line]:
    """Without colour too: a hit is in brackets, and a miss is struck off with a dot."""
    found = view.board.letters.of(view.board.pattern)

    def cap(key: str) -> Span:
        if key in found:
            return "good", f"[{key}]"
        return ("bad", " . ") if key in view.board.missed else ("", f" {key} ")

    return [[cap(key) for key in row] for row in view.keyboard]


def _phrase_lines(pattern: str, width: int, spaced: bool) -> list[Line]:
    if spaced:
        pattern = "   ".join("\xa0".join(word) for word in pattern.split(" "))
    return wrap([("board" if shown != BLANK else "", shown) for shown in pattern], width)


def _status(view: View) -> list[Line]:
    left = view.board.tries_left
    return [
        line_of("Tries left: ", ("bad" if left <= 1 else "good", str(left)), f" of {view.tries}"),
        line_of("Missed: ", ("bad" if view.you.misses else "faint", misses_of(view.board))),
    ]


def _dashboard(view: View, width: int, picture: str) -> list[Line]:
    art = picture_of(picture, view.you.misses, view.tries)
    margin = (len(art[0]) + (4 if width > 50 else 1)) if art else 0
    keys = _keyboard(view)
    if keys and max(map(width_of, keys)) > width - margin:
        keys = []
    beside = [part for line in _status(view) for part in wrap(line, max(width - margin, 1))]
    beside += [[]] * (len(art) - len(beside) - len(keys)) + keys
    return [
        padded(line_of(row or ""), margin) + (line or []) for row, line in zip_longest(art, beside)
    ]


def _heading(view: View, width: int) -> Line:
    """The facts after the title are dropped, last first, where they do not fit."""
    line = line_of(("title", view.title))
    facts = [] if view.unranked_reason else [f"Streak: {view.streak}"]
    if view.duel and not view.duel.error:
        facts.append(f"Opponent: {view.duel.opponent}")
        facts += [f"Rating: {view.rating}"] if view.rating else []
    for fact in facts:
        if width_of(line) + len(fact) + 3 <= width:
            line.append(("faint", f"   {fact}"))
    return line


def draw_round(
    view: View, message: list[Line], picture: str, width: int, height: int
) -> list[Line]:
    """The richest layout that fits; failing all, the barest, for the caller to scroll."""

    def wrapped(lines: list[Line]) -> list[Line]:
        return [part for line in lines for part in wrap(line, width)]

    title, pattern, is_over = _heading(view, width), view.pattern, view.you.over
    gap: list[Line] = [[]]
    about, status = wrapped(about_lines(view)), wrapped(_status(view))
    message = wrapped(message) or gap
    race = [] if is_over else wrapped(race_lines(view, width))
    full = _dashboard(view, width, picture if width >= 24 else "none")
    plain = _dashboard(view, width, "none")
    # Blanks with no space between them run into one line, so their numbers are given.
    lengths = " ".join(str(len(word.replace("'", ""))) for word in view.board.words)
    tight = _phrase_lines(pattern, width, spaced=False)
    if not is_over:
        tight += wrapped([line_of(("faint", f"Letters: {lengths}"))])
    can_space = 2 * max(width_of(line_of(word)) for word in pattern.split(" ")) - 1 <= width
    phrase = _phrase_lines(pattern, width, spaced=True) if can_space else tight
    airy = [part for line in phrase for part in (line, [])]
    layouts = [
        [title, *gap, *full, *gap, *about, *gap, *airy, *race, *(gap if race else []), *message],
        [title, *full, *about, *gap, *phrase, *gap, *race, *message],
        [title, *full, *about, *phrase, *race, *message],
        [title, *plain, *about, *phrase, *race, *message],
        [title, *status, *about, *phrase, *race, *message],
        [*status, *about, *phrase, *race, *message],
        [*status, *about, *phrase, *message],
    ]
    if is_over:  # the message holds the phrase
        layouts += [[title, *about, *gap, *message], message]
    layouts += [[title, *status, *about, *tight, *message], [*status, *about, *tight, *message]]
    return next(
        (lines for lines in layouts if len(lines) <= height), [*message, *status, *about, *tight]
    )
