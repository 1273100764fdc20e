"""Draw a round at any size. As the window shrinks, decoration goes first and the phrase last."""

from itertools import zip_longest

from phrasehang.language.languages import ENGLISH, language_named
from phrasehang.language.letters import BLANK, words_of
from phrasehang.play.dealer import FRIEND
from phrasehang.play.views import Played, Side, Verdict, View
from phrasehang.records.transcripts import Unranked
from phrasehang.ui.play.pictures import picture_of
from phrasehang.ui.terminal.text import Line, Span, counted, line_of, padded, width_of, wrap

WIDEST_BAR, WIDEST_NAME = 20, 14
FREE_MOVES = {
    Verdict.OTHER_ALPHABET: "{} is from another alphabet.",
    Verdict.REPEATED: "You have tried {} already.",
    Verdict.CANNOT_FIT: "{} cannot fit the board.",
    Verdict.INVALID: "That is not a letter.",
    Verdict.STALE: "This game has moved on in another window.",
}
UNRANKED = {
    Unranked.PLAYED_BEFORE: "you have played it before",
    Unranked.OWN_SECRET: "you chose the secret",
    Unranked.OTHER_PACK: "it is from a pack of your choice",
    Unranked.OTHER_DAY: "it is not today's",
    Unranked.SEEDED: "a seed makes it repeat",
}
TITLES = {"evil": "Evil mode", "two players": "Two players", "study": "Study"}


def title_of(view: View) -> str:
    if view.day is not None:
        language = language_named(view.language)
        return f"{'Daily puzzle' if language is ENGLISH else f'{language.name} daily'} #{view.day}"
    if view.mode == "dare":
        return f"A dare from {view.sender or FRIEND}"
    return TITLES.get(view.mode, "You guess")


def played_line(played: Played | None, is_answer: bool) -> Line:
    if played is None:
        return []
    if played.verdict is Verdict.HIT:
        return line_of(("good", "Yes: "), f"{played.found} x {played.text}")
    if played.verdict is Verdict.MISS:
        return line_of(
            ("bad", "No: "), f"{'it is not' if is_answer else 'there is no'} {played.text}"
        )
    return line_of(("note", f"{FREE_MOVES[played.verdict].format(played.text)} No try lost."))


def missed_in(view: View) -> str:
    guesses = zip(view.you.guesses, view.you.hits, strict=True)
    answers = [guess for guess, hit in guesses if guess[1:] and not hit]
    return ", ".join(filter(None, [" ".join(view.missed), *answers])) or "none"


def about_lines(view: View) -> list[Line]:
    labelled = ("Category", view.category), ("Clue", view.clue)
    return [line_of(("faint", f"{label}: "), text) for label, text in labelled if text]


def opening_lines(view: View, note: str) -> list[Line]:
    note = "Resumed where you left it." if view.number else note
    lines = [line_of(("note", note))] if note else []
    if view.unranked:
        reason = UNRANKED[Unranked(view.unranked)]
        lines.append(line_of(("faint", f"Not counted in your streak: {reason}.")))
    if view.duel and not view.duel.error:
        lines.append(line_of(("faint", "In a duel, each clue or hint counts as a miss.")))
    return lines


def labels_of(names: list[str]) -> list[Line]:
    """The sides' names, each as wide as the widest."""
    lines = [line_of(name[:WIDEST_NAME]) for name in names]
    return [padded(line, max(map(width_of, lines)) + 2) for line in lines]


def race_lines(view: View, width: int) -> list[Line]:
    """How far each side of a duel has got. The opponent's letters are not among the facts."""
    duel = view.duel
    if duel is None or duel.error:
        return []
    yours, theirs = labels_of(["You", duel.opponent])
    bar_width = max(min(WIDEST_BAR, width - width_of(yours) - 32), 0)

    def row(label: Line, side: Side) -> Line:
        filled = side.found * bar_width // side.letters
        state = (("good", "solved") if side.won else ("bad", "lost")) if side.over else ""
        if side.hits and not side.over and side is not view.you:
            state = ("faint", "hit" if side.hits[-1] else "missed")
        cost = counted(side.misses, "miss")
        if side.hints:
            cost += f" + {counted(side.hints, 'hint')} "
        return label + line_of(
            ("title", "█" * filled),
            ("faint", "·" * (bar_width - filled)),
            f" {side.found:>2}/{side.letters}  ",
            ("bad" if side.misses or side.hints else "faint", f"{cost:<10}"),
            state,
        )

    waiting = theirs + line_of(("faint", "is getting ready..."))
    return [row(yours, view.you), row(theirs, duel.side) if duel.side else waiting]


def _keyboard(view: View) -> list[Line]:
    """Without colour too: a hit is in brackets, and a miss is struck off with a dot."""

    def cap(key: str) -> Span:
        if key in view.found:
            return "good", f"[{key}]"
        return ("bad", " . ") if key in view.missed else ("", f" {key} ")

    return [[cap(key) for key in row] for row in view.keyboard]


def _phrase_lines(pattern: str, width: int, spaced: bool) -> list[Line]:
    if spaced:
        pattern = "   ".join("\xa0".join(word) for word in pattern.split(" "))
    return wrap([("board" if shown != BLANK else "", shown) for shown in pattern], width)


def _status(view: View) -> list[Line]:
    left = view.tries_left
    return [
        line_of("Tries left: ", ("bad" if left <= 1 else "good", str(left)), f" of {view.tries}"),
        line_of("Missed: ", ("bad" if view.you.misses else "faint", missed_in(view))),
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


def _heading(view: View, title: str, width: int) -> Line:
    """The facts after the title are dropped, last first, where they do not fit."""
    line = line_of(("title", title))
    facts = [] if view.unranked else [f"Streak: {view.streak}"]
    if view.duel and not view.duel.error:
        facts.append(f"Opponent: {view.duel.opponent}")
        facts += [f"Rating: {view.rating}"] if view.rating and view.duel.is_rated else []
    for fact in facts:
        if width_of(line) + len(fact) + 3 <= width:
            line.append(("faint", f"   {fact}"))
    return line


def draw_round(
    view: View, heading: str, message: list[Line], picture: str, width: int, height: int
) -> list[Line]:
    """The richest layout that fits; failing all, the barest, for the caller to scroll."""

    def wrapped(lines: list[Line]) -> list[Line]:
        return [part for line in lines for part in wrap(line, width)]

    title, pattern, is_over = (
        _heading(view, heading, width),
        view.secret or view.pattern,
        view.you.over,
    )
    gap: list[Line] = [[]]
    about, status = wrapped(about_lines(view)), wrapped(_status(view))
    message = wrapped(message) or gap
    race = [] if is_over else wrapped(race_lines(view, width))
    full = _dashboard(view, width, picture if width >= 24 else "none")
    plain = _dashboard(view, width, "none")
    # Blanks with no space between them run into one line, so their numbers are given.
    lengths = " ".join(
        str(len(word.replace("'", ""))) for word in words_of("".join(view.pieces[::2]))
    )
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
