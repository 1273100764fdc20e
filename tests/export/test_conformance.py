"""The player in Chromium against the rules in Python."""

import json
import unicodedata
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from random import Random

import msgspec
import pytest

from phrasehang.export import bundle
from phrasehang.export.puzzles import compiled, letter_tables, name_of
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.clues import answers_to, without_answer
from phrasehang.hangman.game import Game, check_secret
from phrasehang.language.languages import TABLE
from phrasehang.language.letters import ACCENTS, BLANK, letter_rules, tidy, visible_name
from phrasehang.language.offensive import censored
from phrasehang.play import codes
from phrasehang.play.dealer import Dealer, deal_to
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.history import dailies_in
from phrasehang.play.ledger import Ledger
from phrasehang.play.player import Player
from phrasehang.play.replay import game_of, moves_of, rules_for
from phrasehang.play.settings import Settings
from phrasehang.play.views import Command, Verdict
from phrasehang.puzzles.daily import FIRST_DAY
from phrasehang.records.database import ServerDatabase
from phrasehang.records.games import standings_of
from phrasehang.records.store import Records
from phrasehang.records.transcripts import Move, Opponent
from phrasehang.web.games import ModeStanding

EVERY_RULES = [letter_rules(language.code, accents) for language in TABLE for accents in ACCENTS]
MODES = ["study"] * 8 + ["play"] * 3 + ["daily"] * 3 + ["dare"] * 2
SHAPES = (
    "{a} {b}", "{A}'{b}, 42!", "{a} & {b}", "{a}·{b} cœur", "{a} {b} straße", "{a} (m.)",
    "{c}/{d} {a}", "{a}{c}/{d}", "{a} {b}, -{c}", "({c}/{d}) {a}", "{a} [{a}{c}]", "{a} / {b}",
    "{c} {a} / {d} {b} {a}", "{a}/-{c}", "{a}/{b} {{{c}}}", "{a}{b}/{c}; {d}", "{a} 🙂 ω{d}",
    "({a})",
)  # fmt: skip
STRAYS = ["", " ", "7", "ab", "ж", "λ", "q", "e", "İ", "ß", "ﬁ", "e\u0301", "字", "_", "ª", "𝐀"]


@pytest.fixture(scope="module")
def page(chromium, tmp_path_factory):
    path = tmp_path_factory.mktemp("probe") / "probe.html"
    script = bundle.script(Path(__file__).resolve().with_name("probe.js"))
    path.write_text(f'<meta charset="utf-8"><script>{script}</script>', encoding="utf-8")
    page = chromium.new_page()
    page.goto(path.as_uri())
    page.evaluate("t => useLetterTables(exported(t))", bundle.packed(letter_tables(EVERY_RULES)))
    yield page
    page.close()


def run(page, function, value):
    """As JSON, which is far quicker to pass than objects are."""
    script = f"async text => JSON.stringify(await ({function})(JSON.parse(text)))"
    return json.loads(page.evaluate(script, json.dumps(value)))


def own_letters(letters):
    language = letters.language
    return language.keyboard.replace(" ", "") + language.accented + "".join(letters.spellings) * 2


def random_puzzle(random, letters):
    def word(least, most):
        return "".join(random.choices(own_letters(letters), k=random.randint(least, most)))

    words = {"a": word(3, 6), "b": word(2, 5), "c": word(1, 2), "d": word(1, 2)}
    secret = check_secret(random.choice(SHAPES).format(A=letters.upper(words["a"]), **words))
    answer = random.choice(answers_to(secret))
    clues = ("", word(3, 8), f"{word(2, 4)} {answer}s, {words['a']}", answer.replace(" ", ""))
    return Puzzle(secret, random.choice(("", words["b"])), tidy(random.choice(clues)), word(4, 4))


def random_answer(random, game):
    """Right or wrong, fitting or not, and in any of the ways in which people spell."""
    letters, board = game.letters, game.board
    unguessed = [c for c in own_letters(letters) if letters.fold(c) not in board.guessed] or "x"
    model = random.choice([game.secret, *getattr(game, "alternatives", ())])
    shown = letters.masked(model, set(letters.of(model)) - board.guessed)
    fitting = "".join(random.choice(unguessed) if c == BLANK else c for c in shown)
    right = random.choice(answers_to(getattr(game, "entry", game.secret)))
    text = random.choice([right, *[fitting] * 4, *board.wrong_answers, fitting[1:], "?!"])
    spellings = (
        str, str, letters.upper, letters.fold, letters.spelled_out,
        lambda text: unicodedata.normalize("NFD", f" {text}  "),
        lambda text: text.replace("&", letters.language.conjunction),
        lambda text: text.translate(str.maketrans("aoеоο", "аоeoo")),
        lambda text: f"{text} (m.)",
        lambda text: f"{text}/a",
        lambda text: text.replace("(", "").replace(")", ""),
    )  # fmt: skip
    return random.choice(spellings)(text)


def random_command(random, game, view):
    roll, number = random.random(), view.number
    if roll < 0.04 and view.next_hint != "letters":
        return Command("hint", "", number)
    if roll < 0.06:
        return random.choice([Command("give up", "", number), Command("letter", "a", number + 1)])
    if roll < 0.36:
        return Command("answer", random_answer(random, game), number)
    choices = random.choice([game.secret] * 3 + [own_letters(game.letters), STRAYS])
    return Command("letter", random.choice(choices), number)


def rivals_moves(random, secret, rules):
    game = Game(secret, rules)
    while not game.over and random.random() > 0.02:
        is_answer = random.random() < 0.1
        game.play(random_answer(random, game) if is_answer else random.choice(f"{secret}xyz"))
    return (*[Move("clue")] * (random.random() < 0.3), *moves_of(game))


def dealt(random, player, mode, letters, day):
    """The game in Python, and what the page starts its own from."""
    puzzle, rules = random_puzzle(random, letters), rules_for(letters, random.choice((2, 4, 6)))
    if mode == "dare":
        moves = random.choice((None, rivals_moves(random, puzzle.secret, rules)))
        sender = random.choice(("", "you", "Ана"))
        code = codes.encode(codes.Dare(puzzle, letters, rules.tries, sender, moves))
        dealer = Dealer(Settings(), player, random)
        return dealer.dare(codes.decode(code)).transcript, {"code": f"Look: {code.upper()} – go on"}
    terms, others = {"slot": "slot", "has_notes": mode == "study"}, [own_letters(letters)]
    if mode == "study":
        terms |= {"allows_hints": False}
    else:
        rating, moves = random.choice((850, 1100, 1350)), rivals_moves(random, puzzle.secret, rules)
        terms |= {"opponent": Opponent(f"at {rating}", rating, moves=moves), "hides_clue": True}
        terms |= {"day": day if mode == "daily" else None}
        mode = f"daily {letters.language.code}" if mode == "daily" else mode
    transcript = deal_to(player, mode, puzzle, rules, others, **terms)
    deal = {"key": transcript.deal.key, "mode": mode, "slot": "slot"}
    deal["puzzle"] = compiled(puzzle, rules, others, terms["has_notes"])
    if opponent := terms.get("opponent"):
        moves = [(move.kind, move.text) for move in opponent.moves]
        deal["opponent"] = {"name": opponent.name, "rating": opponent.rating, "moves": moves}
        deal |= {"hidesClue": True} | ({"day": day} if terms["day"] else {})
    return transcript, {"deal": deal}


def played(random, transcript, ledger):
    """A round is opened for each command, as the server opens one."""
    round_ = HangmanRound(transcript, ledger)
    commands, views = [], [round_.view()]
    while not (len(views) > 1 and views[-2].outcome):  # the last command comes too late
        commands.append(random_command(random, game_of(round_.transcript), views[-1]))
        round_ = HangmanRound(round_.transcript, ledger)
        views.append(round_.act(commands[-1]))
    return commands, views, round_.code("Zoë", is_reply=True)


def in_python(view):
    """A page has no solver to give its letters as a hint."""
    found = json.loads(msgspec.json.encode(view))
    return found | {"nextHint": view.next_hint.replace("letters", "")}


def in_the_page(view, deal):
    """A page has no list of offensive words with which to mask a wrong answer."""
    for side in filter(None, (view["you"], view["duel"] and view["duel"]["side"])):
        side["guesses"] = [
            censored(guess, deal.puzzle.secret, deal.letters) if guess[1:] else guess
            for guess in side["guesses"]
        ]
    return view | {"key": deal.key}


def check_records(page, player, today):
    records = player.ledger.records
    games = records.games(player.name)
    shown = run(page, "ask", f"/records?today={FIRST_DAY + timedelta(today - 1)}")
    standings = msgspec.convert(
        standings_of(games, today), list[ModeStanding], from_attributes=True
    )
    assert shown["standings"] == json.loads(msgspec.json.encode(standings))
    assert shown["dailies"] == msgspec.to_builtins(dailies_in(games))
    assert shown["rating"] == round(player.rating)
    ratings = [round(game.rating) for game in records.rated_games(player.name)]
    assert [each["rating"] for each in shown["ratings"]] == ratings
    fields = "phrase", "outcome", "misses", "hints", "opponent", "duel"
    listed = [[game[name] for name in fields] for game in shown["games"]]
    assert listed == [[getattr(game, name) for name in fields] for game in games[::-1]]
    assert date.fromisoformat(shown["firstDay"]) == FIRST_DAY


def test_a_thousand_games_have_the_same_views(page, tmp_path):
    ledger = Ledger(Records(ServerDatabase(tmp_path / "records.sqlite")))
    random, seen = Random(1), Counter()
    for letters in EVERY_RULES:
        player, day, games, scripts = Player(name_of(letters), ledger), 1, [], []
        for mode in MODES:
            day += random.choice((1, 1, 2)) if mode == "daily" else 0
            transcript, start = dealt(random, player, mode, letters, day)
            commands, views, code = played(random, transcript, ledger)
            games.append((transcript.deal, views, code))
            scripts.append(start | {"commands": msgspec.to_builtins(commands)})
        function = """async games => {
            localStorage.clear();
            const results = [];
            for (const game of games) results.push(await play(game));
            return results;
        }"""
        for (deal, views, code), theirs in zip(games, run(page, function, scripts), strict=True):
            for view, their_view in zip(views, theirs["views"], strict=True):
                assert in_the_page(their_view, deal) == in_python(view), deal
                seen[view.played and view.played.verdict] += 1
            if not deal.has_notes:  # a lesson has no dares
                assert codes.decode(theirs["code"]) == codes.decode(code)
            seen.update(["games", view.outcome, view.duel and view.duel.reason])
        check_records(page, player, day + random.choice((1, 2)))
    assert seen["games"] >= 1000
    cases = {*Verdict, "won", "lost", "solved", "letters", "misses", "moves"} - {Verdict.NEEDS_CLUE}
    assert {case for case in cases if not seen[case]} == set()


def test_every_character_folds_alike(page):
    """In every language for the three scripts, and in two for all that has a case."""
    common = "".join(
        map(chr, [*range(0x20, 0x530), *range(0x1E00, 0x1F00), *range(0x2010, 0x2150)])
    )
    cased = "".join(c for c in map(chr, range(0x1F000)) if c.islower() or c.isupper())
    cases = [(letters, common) for letters in EVERY_RULES]
    cases += [(letter_rules("en"), cased), (letter_rules("tr", "strict"), cased)]
    function = """cases => cases.map(([name, text]) => {
        const letters = new LetterRules(name);
        return [letters.fold(text), letters.of(text), letters.spelledOut(text)];
    })"""
    found = run(page, function, [(name_of(letters), text) for letters, text in cases])
    for (letters, text), theirs in zip(cases, found, strict=True):
        assert theirs == [letters.fold(text), letters.of(text), letters.spelled_out(text)], letters


def test_typed_text_is_tidied_and_blanked_alike(page):
    random = Random(2)
    pieces = [*"aeoрсοβ ß/()-,'1_", " / ", "la ", "ing", "ĳ", "e\u0301", "\u200b", "\xa0", "\u3164"]
    texts = ["".join(random.choices(pieces, k=random.randint(1, 14))) for _ in range(2000)]
    found = run(page, "texts => texts.map(text => [tidy(text), visibleName(text)])", texts)
    assert found == [[tidy(text), visible_name(text)] for text in texts]

    secrets = [tidy(text.replace("_", "")) for text in texts]
    pairs = [
        (tidy(f"{random.choice(texts)}{random.choice(answers)}{random.choice(texts)}"), secret)
        for secret in secrets
        if (answers := answers_to(secret))
    ]
    function = "pairs => pairs.map(pair => withoutAnswer(...pair, new LetterRules('en usual')))"
    found = run(page, function, pairs)
    assert [
        pair for pair, it in zip(pairs, found, strict=True) if it != without_answer(*pair)
    ] == []
    assert sum(it != clue for (clue, _), it in zip(pairs, found, strict=True)) > 500


def test_the_page_unpacks_whatever_zlib_packs(page):
    random = Random(3)
    noise = "".join(chr(random.randrange(32, 0xD000)) for _ in range(3000))
    values = ["", "\ufeff", "a" * 70_000, noise, [random.random() for _ in range(8000)]]
    assert run(page, "texts => texts.map(exported)", list(map(bundle.packed, values))) == values
