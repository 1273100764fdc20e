"""Show a file's first rows, and ask how it is to be read."""

from functools import cache

from phrasehang.errors import InputError
from phrasehang.files.reading import Question, Reading, roles_named
from phrasehang.ui.terminal.console import Console

WIDEST_CELL = 24


@cache  # a file that is read again is not asked about again
def ask_about(name: str, question: Question) -> Reading:
    console = Console(as_json=True)  # on standard error, since the output may be redirected
    console.say(("note", f"{name}: {question.doubt}."))
    width = max(map(len, question.rows))
    console.table(
        [f"Column {n + 1}" for n in range(width)],
        [[*map(_shortened, row), *[""] * (width - len(row))] for row in question.rows],
    )
    console.say()
    for number, (meaning, _) in enumerate(question.answers, 1):
        console.say(("key", str(number)), f"  {meaning.capitalize()}")
    answers = {str(n): answer for n, (_, answer) in enumerate(question.answers, 1)}

    def read(typed: str) -> Reading:
        if typed in answers:
            return answers[typed]
        if "," not in typed:
            raise InputError(f"type 1 to {len(answers)}, or the roles, as in category,phrase")
        roles_named(typed)
        return Reading(typed)

    try:
        answer = console.ask_until("Which is it? ", read)
    except EOFError:
        raise KeyboardInterrupt from None
    console.say(("faint", f"Next time, give {answer.flags}"))
    return answer


def _shortened(cell: str) -> str:
    return cell if len(cell) <= WIDEST_CELL else cell[: WIDEST_CELL - 3] + "..."
