"""Every game's address and its moves; and playing alone, with dares and one's records."""

import datetime
import re
from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, convert

from phrasehang import limits
from phrasehang.errors import InputError, LimitError, Refusal
from phrasehang.language.letters import letter_rules, tidy, visible_name
from phrasehang.play import codes
from phrasehang.play.dealer import Dealer
from phrasehang.play.fiction import FictionRound, deal_fiction, words_in
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.history import Daily, dailies_in, opened, shareable_games
from phrasehang.play.settings import CLUES, MATCHED, OPPONENT_NAMES, Settings
from phrasehang.play.views import Command, FictionView, Message, Review, View
from phrasehang.puzzles.daily import FIRST_DAY, day_number
from phrasehang.puzzles.levels import ALL_LEVELS
from phrasehang.puzzles.packs import MIXED, pack_names
from phrasehang.records.codes import PUPIL_LENGTH, ROOM_LENGTH, SYMBOLS
from phrasehang.records.games import Record, Score, standings_of
from phrasehang.solvers.catalogue import Solver
from phrasehang.web.advice import Phrase
from phrasehang.web.routing import Call, Endpoint, Id, LanguageCode, not_understood
from phrasehang.web.solving import Question

Answer = TypeVar("Answer")
AnyView = View | FictionView
CODE_BYTES = 2 * codes.MOST_BYTES
Code = Annotated[str, Meta(max_length=CODE_BYTES)]
Name = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]

DEALING_COST = 4  # in requests, besides its own
GAMES_LISTED = 50
SHORT_CODE = re.compile(rf"\b[{SYMBOLS}]{{{ROOM_LENGTH},{PUPIL_LENGTH}}}\b")
MOST_CODES_TRIED = 3  # in one text


class Choices(Message, frozen=True, kw_only=True):
    language: LanguageCode = "en"
    pack: Name = ""
    level: Name = ""
    clues: Name = ""
    opponent: Name = ""


class NewGame(Choices, frozen=True, kw_only=True):
    mode: Literal["duel", "daily", "dare", "fiction"]
    today: datetime.date | None = None  # where the player is
    date: datetime.date | None = None  # of a daily that was missed
    code: Code = ""
    again: bool = False  # play a finished daily or dare anew


class Sending(Message, frozen=True):
    name: Name = ""
    is_reply: bool = False


class NewDare(Message, frozen=True):
    phrase: Phrase
    clue: Phrase = ""
    name: Name = ""
    language: LanguageCode = "en"


class Coded(Message, frozen=True):
    code: Code


class Pasted(Message, frozen=True):
    text: Code


class FoundCode(Message, frozen=True):
    kind: Literal["dare", "reply", "room", "lesson", "class", "pupil"]
    code: str


class OpenGame(Message, frozen=True):
    key: str
    mode: str
    language: str
    day: int | None
    sender: str


class OpenGames(Message, frozen=True):
    games: list[OpenGame]


class RecordsWanted(Message, frozen=True):
    today: datetime.date | None = None
    before: Id | None = None


class PastGame(Message, frozen=True):
    id: int
    key: str
    mode: str
    finished: datetime.datetime
    phrase: str
    outcome: Literal["won", "lost", "unfinished"]
    misses: int
    hints: int
    opponent: str
    duel: str
    rating_change: int
    can_open: bool


class Rated(Message, frozen=True):
    finished: datetime.datetime
    rating: int


class ModeStanding(Message, frozen=True):
    mode: str
    games: int
    wins: int
    streak: int
    best_streak: int
    hints: int
    wins_by_misses: dict[int, int]
    duels: dict[str, Score]


class PlayerRecords(Message, frozen=True):
    rating: int
    ratings: list[Rated]
    standings: list[ModeStanding]
    games: list[PastGame]  # newest first
    dailies: list[Daily]
    first_day: datetime.date


def settings_from(call: Call, choices: Choices) -> Settings:
    letters = letter_rules(choices.language)
    for chosen, allowed in (
        (choices.pack, (MIXED, *pack_names(letters.language))),
        (choices.level, ALL_LEVELS),
        (choices.clues, CLUES),
        (choices.opponent, OPPONENT_NAMES),
    ):
        if chosen and chosen not in allowed:
            raise not_understood()
    return Settings(
        Solver(letters=letters, seed=call.site.random.getrandbits(32)),
        pack=choices.pack or MIXED,
        level=choices.level or None,
        clues=choices.clues or CLUES[0],
        opponent=choices.opponent or MATCHED,
        allows_stand_in=True,
    )


def _today(call: Call, claimed: datetime.date | None) -> datetime.date:
    """The player's date is believed if it is that date somewhere on Earth."""
    now = datetime.datetime.fromtimestamp(call.site.clock(), datetime.UTC)
    first, last = ((now + datetime.timedelta(hours=hours)).date() for hours in (-12, 14))
    return claimed if claimed and first <= claimed <= last else now.astimezone().date()


def _dare_in(text: str) -> codes.Dare:
    try:
        return codes.decode(text)
    except LimitError as error:
        raise Refusal("The phrase or the clue in that code is too long.", 413) from error
    except InputError as error:
        raise Refusal("That code is damaged or incomplete. Copy it again, whole.") from error


def _shown(call: Call, round_: HangmanRound | FictionRound) -> AnyView:
    if isinstance(round_, HangmanRound):
        call.site.start_opponent(round_)
    return round_.view()


def deal(call: Call, body: NewGame) -> AnyView | Question[AnyView]:
    if not call.visitor.is_host:
        call.site.access.requests.check(call.visitor.key, cost=DEALING_COST)
    dealer = Dealer(settings_from(call, body), call.player, call.site.random)
    letters, today = dealer.rules.letters, _today(call, body.today)
    if body.mode == "fiction":
        random = call.site.random
        return Question(
            lambda: deal_fiction(call.player, words_in(letters), random).view(), letters
        )
    if body.mode == "dare":
        return Question(lambda: _shown(call, dealer.dare(_dare_in(body.code), body.again)))
    if body.mode == "duel":
        return _shown(call, dealer.from_pack())
    if not FIRST_DAY <= (body.date or today) <= today:
        raise Refusal("There is no puzzle for that day yet.", 404)
    return _shown(call, dealer.daily(body.date or today, today, body.again))


def _round(call: Call) -> HangmanRound | FictionRound:
    """Only its own player can open a game."""
    site, visitor, key = call.site, call.visitor, call.request.path_params["key"]
    if game := site.ledger.records.transcript(key):
        pupil = game.deal.pupil
        if (
            site.classes.is_signed_in(visitor.key, pupil)
            if pupil
            else game.deal.player == visitor.key
        ):
            return opened(game, site.ledger)
    elif visitor.is_host and (game := site.host.ledger.records.transcript(key)):
        return opened(game, site.host.ledger)
    raise Refusal("There is no such game.", 404)


def _hangman(call: Call) -> HangmanRound:
    if isinstance(round_ := _round(call), HangmanRound):
        return round_
    raise Refusal("There is no such game.", 404)


def _for_the_solver(round_: HangmanRound, work: Callable[[], Answer]) -> Question[Answer]:
    """A code may carry a far longer phrase than the solver has time for."""
    deal = round_.transcript.deal

    def answer() -> Answer:
        try:
            if len(deal.puzzle.secret) > limits.WEB_PHRASE_CHARACTERS:
                raise LimitError("the phrase is too long")
            return work()
        except Refusal:
            raise
        except InputError as error:
            raise Refusal("The solver cannot judge this puzzle.") from error

    return Question(answer, deal.letters, needs_engine=True)


def show(call: Call) -> AnyView:
    return _shown(call, _round(call))


def move(call: Call, command: Command) -> AnyView | Question[AnyView]:
    round_ = _round(call)
    if command.number is None:
        raise not_understood()
    if isinstance(round_, FictionRound):
        return Question(lambda: round_.act(command), round_.transcript.deal.letters)
    if command.kind == "hint" and round_.view().next_hint == "letters":
        return _for_the_solver(round_, lambda: round_.act(command))
    call.site.start_opponent(round_)
    return round_.act(command)


def review(call: Call) -> Question[Review]:
    round_ = _hangman(call)
    return _for_the_solver(round_, round_.review)


def code_of(call: Call, body: Sending) -> Coded:
    return Coded(_hangman(call).code(visible_name(body.name), body.is_reply))


def new_dare(call: Call, body: NewDare) -> Coded:
    rules = settings_from(call, Choices(language=body.language)).person_rules
    try:
        dare = codes.new_dare(body.phrase, "", tidy(body.clue), rules, visible_name(body.name))
    except InputError as error:
        raise Refusal("Type a phrase with some letters in it, and no _.") from error
    return Coded(codes.encode(dare))


def reply(call: Call, body: Coded) -> Question[View]:
    def friends_game() -> View:
        if (dare := _dare_in(body.code)).moves is None:
            raise Refusal("That code holds a dare, and no result.")
        return Dealer(Settings(), call.player, call.site.random).reply(dare)

    return Question(friends_game)


def find_code(call: Call, body: Pasted) -> FoundCode | Question[FoundCode]:
    """In any text: a link, or a code among words."""

    def dare() -> FoundCode:
        found = _dare_in(body.text)
        return FoundCode("reply" if found.is_reply else "dare", codes.encode(found))

    if not body.text.strip():
        raise Refusal("Type a code first.")
    text = codes.INVISIBLE.sub("", body.text).upper()
    if codes.START.search(SHORT_CODE.sub(" ", text).lower()):  # a short code may begin with PH4
        return Question(dare)
    candidates = SHORT_CODE.findall(text) or SHORT_CODE.findall(re.sub(r"[\s-]", "", text))
    query = " UNION ALL ".join(
        f"SELECT '{kind}', code FROM {table} WHERE code = ?1"
        for kind, table in (
            ("room", "rooms"),
            ("lesson", "lessons"),
            ("class", "classes"),
            ("pupil", "pupils"),
        )
    )
    for code in candidates[::-1][:MOST_CODES_TRIED]:
        rows = call.site.database.rows(query, code)
        call.site.access.check_guess(call.visitor, call.address, code, bool(rows))
        if rows:
            return FoundCode(*rows[0])
    raise Refusal("Nothing has that code. Check it, or ask the host.", 404)


def under_way(call: Call) -> OpenGames:
    deals = (game.deal for game in call.player.ledger.records.under_way(call.player.name))
    alone = (deal for deal in deals if deal.room_round is None)
    return OpenGames([OpenGame(d.key, d.mode, d.language, d.day, d.sender) for d in alone])


def records(call: Call, wanted: RecordsWanted) -> PlayerRecords:
    player, records = call.player, call.player.ledger.records
    with records.database.unchanging():  # an opponent may be settling a duel
        games, rated = shareable_games(player), records.rated_games(player.name)
        rating = round(player.rating)
    standings = standings_of(games, day_number(_today(call, wanted.today)))
    earlier = [game for game in games if not wanted.before or (game.id or 0) < wanted.before]
    return PlayerRecords(
        rating,
        _ratings(rated),
        convert(standings, list[ModeStanding], from_attributes=True),
        [_past(game, bool(records.transcript(game.key))) for game in earlier[::-1][:GAMES_LISTED]],
        dailies_in(games),
        FIRST_DAY,
    )


def _ratings(games: list[Record]) -> list[Rated]:
    """Before the first game, and after each."""
    after = [Rated(game.finished_at, round(game.rating or 0)) for game in games]
    return (
        [Rated(after[0].finished, after[0].rating - games[0].rating_change), *after]
        if after
        else []
    )


def _past(game: Record, can_open: bool) -> PastGame:
    what = game.id or 0, game.key, game.mode, game.finished_at, game.phrase, game.outcome
    return PastGame(
        *what, game.misses, game.hints, game.opponent, game.duel, game.rating_change, can_open
    )


ENDPOINTS = [
    Endpoint("POST", "/games/{key}/moves", move),
    Endpoint("GET", "/games/{key}", show),
    Endpoint("GET", "/games/{key}/review", review),
    Endpoint("POST", "/games/{key}/code", code_of),
    Endpoint("POST", "/games", deal, most_bytes=CODE_BYTES),
    Endpoint("GET", "/games", under_way),
    Endpoint("POST", "/dares", new_dare),
    Endpoint("POST", "/replies", reply, most_bytes=CODE_BYTES),
    Endpoint("POST", "/codes", find_code, most_bytes=CODE_BYTES),
    Endpoint("GET", "/records", records),
]
