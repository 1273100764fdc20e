"""Advice for a game of Fiction on a real table."""

from phrasehang.errors import InputError
from phrasehang.fiction.clues import parse_exchange, parse_letter, with_token
from phrasehang.fiction.game import Table
from phrasehang.fiction.guesser import Guesser
from phrasehang.fiction.words import Words
from phrasehang.play.fiction import advice_view
from phrasehang.ui.fiction.tiles import advice_lines, table_lines
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import key_help


def assist(console: Console, words: Words, notation: str) -> None:
    def open_table(text: str) -> Table:
        table = Table(parse_letter(text, words.letters) if text else None)
        words.check_fit(*table, notation)
        return table

    def hear(text: str) -> bool:
        table = tables[-1]
        if text.lower() == "undo":
            if len(tables) == 1:
                raise InputError("there is nothing to undo")
            tables.pop()
        elif text[:1].isdigit():
            table.check_token()
            tables.append(table.with_last(with_token(table.history[-1], text)))
        elif text.lower() not in ("stop", "out"):
            tables.append(table.then(parse_exchange(text, notation, words.letters)))
        return text.lower() not in ("stop", "out")

    words = words.chosen_by_a_person()
    guesser = Guesser(words)
    tables = [console.ask_until("The disclosed letter (Enter for none): ", open_table)]
    example = "crane\xa0-YG--" if notation == "wordle" else "crane\xa0X~YXX"
    console.show(
        [
            key_help(
                (example, "a clue"),
                ("2=fact", "or"),
                ("2=fiction", "a token"),
                ("undo", "take back"),
                ("stop", "leave"),
            )
        ]
    )
    while True:
        console.show(table_lines(tables[-1], notation, words.letters))
        try:
            words.check_fit(*tables[-1], notation)
            console.show(advice_lines(advice_view(guesser.advise(tables[-1]), words)))
        except InputError as error:
            console.complain(error)
            console.say("Type ", ("key", "undo"), " to take back the last entry.")
        if not console.ask_until("Clue: ", hear):
            return
