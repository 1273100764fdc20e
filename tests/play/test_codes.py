import base64
import textwrap
import zlib
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import rules_named
from phrasehang.language.letters import tidy
from phrasehang.play.codes import Dare, decode, encode
from phrasehang.play.replay import game_of, moves_of
from phrasehang.records.transcripts import Deal, Move, Transcript, masked

# Format 1. It must open in every later version.
FORMAT_1 = (
    "ph1vh2ftjrj6x6oqt4bds2fhvr2k3w45e22wa7jwt2kq5lj4troo"
    "ak7kldhzlynd4pp4mkfl6pod4rszrn74a5kkngxgrtemixg5e7cs"
)  # fmt: skip


def test_a_code_of_format_1_opens_whole():
    dare = decode(FORMAT_1)
    assert dare.puzzle[:3] == ("El año nuevo", "Fiestas", "Enero")
    assert (dare.letters.language.code, dare.tries, dare.sender) == ("es", 4, "Ada")
    assert [move.text for move in dare.moves] == ["z", "ñ", "el año viejo", "El año nuevo"]


@given(st.text("abñж -'\t\n!", min_size=1).map("a{}".format), st.text("xyz\n é"), st.text("abñ=?"))
def test_a_game_comes_back_as_it_was_played(secret, sender, moves):
    game = Game(secret, rules_named("phrase", 3))
    for move in moves:
        if not game.over:
            game.play(
                {"=": secret + ".", "?": "q" * len(game.letters.of(secret)) + "."}.get(move, move)
            )
    game.give_up()
    dare = decode(encode(Dare(Puzzle(secret), tries=3, sender=sender, moves=moves_of(game))))
    deal = Deal("", sender, "dare", dare.puzzle, tries=dare.tries)
    theirs = game_of(Transcript(deal, dare.moves).then(Move("give up")))
    assert (dare.puzzle.secret, dare.sender) == (game.secret, tidy(sender[:40]))
    assert (theirs.won, theirs.board.pattern) == (game.won, game.board.pattern)
    assert [turn.hit for turn in theirs.turns] == [turn.hit for turn in game.turns]


@pytest.mark.parametrize(
    "pasted",
    [
        str.upper,
        "“{}”.".format,
        "Try this! `phrasehang play --code {}` and tell me".format,
        "http://192.168.1.2:8000/#/dare/{}".format,
        lambda code: "\r\n> ".join(textwrap.wrap(code, 19)),
        "\u200b".join,
    ],
)
def test_a_code_survives_a_chat(pasted):
    assert decode(pasted(FORMAT_1)) == decode(FORMAT_1)


def test_any_slip_is_noticed():
    random = Random(1)
    for place in range(3, len(FORMAT_1) - 2):
        other = random.choice([c for c in "abcdefgh234567" if c != FORMAT_1[place]])
        for damaged in (FORMAT_1[:place], FORMAT_1[:place] + other + FORMAT_1[place + 1 :]):
            with pytest.raises(InputError):
                decode(damaged)


def forged(text):
    data = text.encode()
    checksum = zlib.crc32(data).to_bytes(4)
    packed = checksum + masked(zlib.compress(data, wbits=-15), checksum)
    return "ph1" + base64.b32encode(packed).decode()


@pytest.mark.parametrize(
    "text",
    [
        "cat",
        "cat\n\n\n\n0\n",
        "_\n\n\n\n6\n",
        "cat\n\n\nxx\n6\n",
        "cat\n\n\n\n6\nA\n?",
        "a" * 10**7,
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_forged_code_is_only_bad_data(text):
    assert decode(forged("cat\n\n\n\n6\n")).puzzle.secret == "cat"
    with pytest.raises(InputError, match="damaged"):
        decode(forged(text))


def test_a_glance_cannot_read_it():
    code = encode(Dare(Puzzle("aaaa secret")))
    assert b"secret" not in base64.b32decode(code[3:] + "=" * (-len(code[3:]) % 8), casefold=True)


def test_a_friend_plays_a_dare_under_its_rules(cli):
    options = "--clue", "El año que viene", "--language", "es", "--tries", 2, "--player", "A\x1b[2J"
    code = cli("dare", "año", *options, "--json").json["code"]
    ran = cli("play", "--code", code, "--json", input="n\nz\n")
    assert (ran.json["won"], ran.json["misses"], ran.json["duel"]) == (False, 2, None)
    assert "Clue: El ___ que viene" in ran.err and "\x1b" not in ran.err
    assert cli("play", "--code", code[:-4]).refused("damaged")
    assert cli("play", "--code", "ph2" + code[3:]).refused("newer version")
    assert decode(cli("dare", input="hidden\n").out).puzzle.secret == "hidden"


def test_a_friend_duels_the_sender_once(cli):
    sent = cli("play", "--secret", "cat", "--player", "Ada", "--json", input="z\nc\ncat\n").json
    first, again = (cli("play", "--code", sent["code"], "--json", input="cat\n") for _ in range(2))
    assert first.json["solver"] == {
        "strategy": "Ada", "won": True, "misses": 1, "guesses": ["z", "c", "cat"]
    }  # fmt: skip
    assert (first.json["duel"], first.json["counted"], again.json["counted"]) == (
        "won",
        True,
        False,
    )
    assert "Against Ada: 1 won, 0 lost" in cli("stats").out


def test_a_code_pasted_at_the_prompt_is_played(terminal):
    screen = terminal().see("out leave").type(f"{FORMAT_1}\r").see("A dare from Ada")
    screen.see("1=ñ").type("1").see("Yes: 1 x ñ").type("\rel a1o nuevo\r").see("you take the duel")
    screen.type("d").see("play --code")


def test_a_game_with_an_endless_clue_still_offers_its_code(cli, write):
    pack = write(f"phrase\thint\ncat\t{'purrs ' * 9000}\n", "pack.tsv")
    code = cli("play", "--pack", pack, "--opponent", "none", "--json", input="cat\n").json["code"]
    assert decode(code).puzzle.hint.startswith("purrs purrs")
