"""The computer against itself."""

from collections.abc import Iterator
from random import Random

from phrasehang.fiction.game import Fiction, disclose
from phrasehang.fiction.guesser import Guesser
from phrasehang.fiction.librarian import choose_lie
from phrasehang.fiction.words import Words


def play_itself(game: Fiction, guesser: Guesser, level: str, random: Random) -> Fiction:
    while not game.over:
        if (tile := guesser.challenge(game.table)) is not None:
            game.spend_token(tile)
        guess = game.guess(guesser.guess(game.table))
        if not game.won:
            game.give_clue(guess, choose_lie(level, game, guess, random))
    return game


def bench_games(
    words: Words, games: int, level: str, with_letter: bool, seed: int
) -> Iterator[Fiction]:
    """Every secret is played once before any is played again."""
    guesser, random = Guesser(words), Random(seed)
    secrets = random.sample(words.for_benchmarks, len(words.for_benchmarks))
    for number in range(games):
        secret = secrets[number % len(secrets)]
        letter = disclose(secret, random) if with_letter else None
        yield play_itself(Fiction(words, secret, letter), guesser, level, random)
