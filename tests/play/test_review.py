"""A finished game can be reviewed at once, or at any later time."""

from phrasehang.files.packs import Puzzle
from phrasehang.hangman.rules import rules_named
from phrasehang.play.review import review
from phrasehang.records.transcripts import Deal, Move, Transcript
from phrasehang.solvers.catalogue import Solver

PHRASE = "Thank you very much"


def reviewed(*moves):
    transcript = Transcript(Deal("", "you", "play", Puzzle(PHRASE)), moves)
    return review(transcript, Solver(rules=rules_named("phrase", 6)))


def letters(text):
    return [Move("letter", letter) for letter in text]


def test_it_finds_the_costliest_mistake():
    found = reviewed(*letters("taeoyuqhnkvrmc"))
    (costliest,) = [move for move in found.moves if move.is_costliest]
    assert costliest.text == "q" and costliest.chance < 0.05 and costliest.best_chance > 0.9
    assert len(found.moves) == 14 and found.solver.won


def test_it_keeps_hints_in_their_place_and_says_when_it_was_time_to_answer():
    moves = reviewed(*letters("tae"), Move("hint"), *letters("oyuhn"), Move("answer", PHRASE)).moves
    assert [move.kind for move in moves[2:5]] == ["letter", "hint", "letter"]
    assert moves[-2].best == moves[-1].best == PHRASE and moves[-1].chance > 0.9
    assert len(moves[0].best) == 1  # nobody could answer on a blank board


def test_any_finished_game_has_an_id_its_moves_and_a_review(cli, write):
    assert cli("review").refused("no game")
    for phrase, moves in ((PHRASE, f"t\nq\n{PHRASE}\n"), ("cold tea", "z\n!\n")):
        cli("play", "--pack", write(phrase), "--opponent", "none", input=moves)
    cli("play", "--secret", "typed", "--opponent", "none", input="t\ntyped\n")
    games = cli("stats", "--by", "game", "--json").json["games"]
    assert [(game["id"], game["outcome"], game["moves"]) for game in games] == [
        (1, "won", ["t", "q", PHRASE]),
        (2, "lost", ["z"]),
        (3, "won", []),
    ]
    assert [move["text"] for move in cli("review", 1, "--json").json["moves"]] == games[0]["moves"]
    assert "cold tea" in cli("review", 2).out and "cold tea" in cli(input="review 2\n").out
    assert cli("review").refused("typed phrase")
    for unknown in (0, 4, 10**30):
        assert cli("review", unknown).refused(str(unknown)[:9])
