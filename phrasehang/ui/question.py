"""Show a file's first rows, and ask how it is to be read."""

from phrasehang.errors import InputError
from phrasehang.files.reading import Reading, UnclearError, roles_named
from phrasehang.ui.terminal.console import Console

WIDEST_CELL = 24

_answered: dict[str, Reading] = {}


def ask_about(question: UnclearError) -> Reading:
    """A file that is read again is not asked about again."""
    asked = f"{question}{question.rows}"
    if asked not in _answered:
        _answered[asked] = _ask(question)
    return _answered[asked]


def _ask(question: UnclearError) -> Reading:
    console = Console(as_json=True)  # on standard error, since the output may be redirected
    console.say(("note", f"{question.name}: {question.doubt}."))
    width = max(map(len, question.rows))
    console.table(
        [f"Column {n + 1}" for n in range(width)],
        [[*map(_shortened, row), *[""] * (width - len(row))] for row in question.rows],
    )
    console.say()
    for number, meaning in enumerate(question.answers, 1):
        console.say(("key", str(number)), f"  {meaning.capitalize()}")
    answers = {str(n): answer for n, answer in enumerate(question.answers.values(), 1)}

    def read(typed: str) -> Reading:
        if typed in answers:
            return answers[typed]
        if "," not in typed:
            raise InputError(f"type 1 to {len(answers)}, or the roles, as in category,phrase")
        roles_named(typed)
        return Reading(typed, separator=answers["1"].separator)

    try:
        answer = console.ask_until("Which is it? ", read)
    except EOFError:
        raise KeyboardInterrupt from None
    console.say(("faint", f"Next time, give {answer.flags}"))
    return answer


def _shortened(cell: str) -> str:
    return cell if len(cell) <= WIDEST_CELL else cell[: WIDEST_CELL - 3] + "..."
