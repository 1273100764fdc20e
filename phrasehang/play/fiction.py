"""A round of Fiction: its deal, how its commands are judged, and what its guesser may see."""

from functools import cached_property, lru_cache
from random import Random

from msgspec import json

from phrasehang.errors import InputError
from phrasehang.fiction.clues import MARKS, SOLVED, TILES, Exchange, false_tiles, true_clue
from phrasehang.fiction.game import GUESSES, Fiction, Table, disclose
from phrasehang.fiction.guesser import Advice, Guesser
from phrasehang.fiction.librarian import choose_lie
from phrasehang.fiction.words import Words, words_for
from phrasehang.files.packs import Puzzle
from phrasehang.language.letters import LetterRules
from phrasehang.language.offensive import censored
from phrasehang.play.dealer import deal_to, resumed
from phrasehang.play.ledger import Ledger
from phrasehang.play.player import Player
from phrasehang.play.replay import guesses_in, is_over, rules_for
from phrasehang.play.round import Judged, Round
from phrasehang.play.views import Command, FictionAdvice, FictionRow, FictionView, Played, Verdict
from phrasehang.records.games import FICTION
from phrasehang.records.transcripts import Move, Transcript, Unranked

PERSON = "person"
WORDS_LISTED, RARE_WORDS_LISTED = 30, 8


@lru_cache(4)
def words_in(letters: LetterRules) -> Words:
    return words_for(None, letters)


def deal_fiction(
    player: Player,
    words: Words,
    random: Random,
    librarian: str = "random",
    secret: str | None = None,
    letter: str | None = None,
    with_letter: bool = True,
) -> "FictionRound":
    """A dealt secret holds `letter`, if that is given."""
    slot = f"fiction {words.letters.language.code}" if player.ledger.resumes else ""
    if under_way := resumed(player, slot):
        return FictionRound(under_way, player.ledger, words, random)
    chosen = _any_secret(words, random, letter) if secret is None else secret
    chosen = Fiction(words, chosen, letter).secret  # checked, and folded
    transcript = deal_to(
        player,
        FICTION,
        Puzzle(words.spelled(chosen)),
        rules_for(words.letters, GUESSES),
        slot=slot,
        letter=(letter or disclose(chosen, random)) if with_letter else None,
        librarian=librarian,
        is_private=secret is not None,
        unranked=Unranked.OWN_SECRET if secret is not None and librarian != PERSON else "",
    )
    return FictionRound(transcript, player.ledger, words, random)


def _any_secret(words: Words, random: Random, letter: str | None) -> str:
    if not words.secrets:
        raise InputError(
            f"{words.letters.language.name} needs a list of secrets, for none is bundled; give "
            "one with --dictionary FILE, or one word with --secret"
        )
    fitting = [word for word in words.secrets if (letter or "") in word]
    if not fitting:
        raise InputError(f"no secret holds the letter {letter!r}")
    return random.choice(fitting)


def advice_view(advice: Advice, words: Words) -> FictionAdvice:
    def shown(folded: list[str]) -> tuple[str, ...]:
        return tuple(censored(words.spelled(word), letters=words.letters) for word in folded)

    left = len(advice.candidates)
    known, rare = advice.candidates[: left - advice.rare], advice.candidates[left - advice.rare :]
    listed = (
        shown(known[:WORDS_LISTED]),
        shown(rare[: RARE_WORDS_LISTED if known else WORDS_LISTED]),
    )
    return FictionAdvice(shown([advice.guess])[0], advice.tile, left, advice.rare, *listed)


class FictionRound(Round[FictionView]):
    """`random` chooses the computer's lies."""

    def __init__(
        self,
        transcript: Transcript,
        ledger: Ledger,
        words: Words | None = None,
        random: Random | None = None,
    ) -> None:
        super().__init__(transcript, ledger)
        self._words, self._random = words, random or Random()

    @property
    def table(self) -> Table:
        """All that the guesser may know."""
        return _table_of(self.transcript)

    @cached_property
    def guesser(self) -> Guesser:
        return Guesser(self._referee(self.transcript).words)

    def view(self, played: Played | None = None) -> FictionView:
        transcript = self.transcript
        secret, table, over = _secret_of(transcript), _table_of(transcript), is_over(transcript)
        rows = [
            FictionRow(
                each.guess,
                tuple(MARKS[each.clue].tolist()),
                each.tile,
                _lie_in(each, secret) if over or each.is_lie else None,
            )
            for each in table.history
        ]
        if won := secret in guesses_in(transcript):
            rows.append(FictionRow(secret, tuple(MARKS[SOLVED].tolist())))
        return FictionView(
            **self._facts(transcript, won, played),
            keyboard=tuple(transcript.deal.letters.keyboard),
            secret=transcript.deal.puzzle.secret if over else None,
            rows=tuple(rows),
            letter=table.letter,
            guesses_left=GUESSES - len(rows),
            tokens=table.tokens_left,
            can_spend=table.can_spend and not over,
            advice=_advice_in(transcript),
        )

    def _referee(self, transcript: Transcript) -> Fiction:
        deal = transcript.deal
        referee = Fiction(
            self._words or words_in(deal.letters), _secret_of(transcript), deal.letter
        )
        referee.table = _table_of(transcript)
        return referee

    def _judge(self, command: Command, before: Transcript) -> Judged:
        referee = self._referee(before)
        if command.kind == "hint":
            if _advice_in(before):
                return Played(Verdict.DONE), None
            advice = advice_view(self.guesser.advise(referee.table), referee.words)
            return Played(Verdict.DONE), Move("hint", json.encode(advice).decode())
        try:
            if command.kind != "token":
                return self._judge_guess(command, referee, before.deal.librarian)
            if command.text not in map(str, range(TILES)):
                raise InputError(f"a token goes on one of the {TILES} tiles")
            referee.spend_token(int(command.text))
        except InputError as error:
            return Played(Verdict.INVALID, command.text, cause=str(error)), None
        return Played(Verdict.DONE, command.text), Move("token", command.text)

    def _judge_guess(self, command: Command, referee: Fiction, librarian: str) -> Judged:
        word, clue = referee.guess(command.text), command.clue
        if referee.won:
            return Played(Verdict.HIT, word), Move("answer", f"{word} {SOLVED}")
        if librarian != PERSON:
            clue = choose_lie(librarian, referee, word, self._random)
        if clue is None:
            return Played(Verdict.NEEDS_CLUE, word), None
        referee.give_clue(word, clue)
        return Played(Verdict.MISS, word), Move("answer", f"{word} {clue}")


def _secret_of(transcript: Transcript) -> str:
    return transcript.deal.letters.fold(transcript.deal.puzzle.secret)


def _lie_in(exchange: Exchange, secret: str) -> int:
    return false_tiles(exchange.clue, true_clue(exchange.guess, secret))[0]


def _table_of(transcript: Transcript) -> Table:
    secret, table = _secret_of(transcript), Table(transcript.deal.letter)
    for move in transcript.moves:
        word, _, clue = move.text.partition(" ")
        if move.kind == "answer" and word != secret:
            table = table.then(Exchange(word, int(clue)))
        elif move.kind == "token":
            last, tile = table.history[-1], int(move.text)
            table = table.with_last(last._replace(tile=tile, is_lie=tile == _lie_in(last, secret)))
    return table


def _advice_in(transcript: Transcript) -> FictionAdvice | None:
    last = transcript.moves[-1] if transcript.moves else None
    if not (last and last.kind == "hint" and last.text):
        return None
    return json.decode(last.text, type=FictionAdvice)
