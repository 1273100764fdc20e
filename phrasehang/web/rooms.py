"""Rooms: the host's controls and screen, and a member's seat."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, json

from phrasehang import limits
from phrasehang.errors import InputError, LimitError, Refusal
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.clues import without_answer
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import letter_rules, tidy
from phrasehang.play.decks import Deck
from phrasehang.play.opponents import OPPONENTS
from phrasehang.play.rooms import rounds, seats
from phrasehang.play.rooms.rooms import NewMatch
from phrasehang.play.rooms.scoreboard import RoomView, Scoreboard
from phrasehang.play.rooms.tables import Room, Seat, Terms, rooms_where, rounds_in, seats_in, update
from phrasehang.play.settings import MOST_ROUNDS
from phrasehang.play.views import Message
from phrasehang.records.transcripts import pupil_player
from phrasehang.teaching.lessons import Lesson, tasks_of
from phrasehang.web.games import Choices, Coded, Name, settings_from
from phrasehang.web.links import Link, link_to
from phrasehang.web.routing import Call, Done, Endpoint, Id, Text, not_understood

LINES_BYTES = 256 * 1024


class NewRoom(Choices, frozen=True, kw_only=True):
    """The puzzles come from a lesson, the players, the host's phrases, or else a pack."""

    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 1
    seconds: Annotated[int, Meta(ge=10, le=3600)] | None = None
    solver: Name = ""
    lesson: Name = ""  # the code of one to race
    is_party: bool = False
    phrases: Annotated[tuple[Text, ...], Meta(max_length=MOST_ROUNDS)] = ()  # each `phrase; clue`


class Rematch(Message, frozen=True):
    choices: NewRoom | None = None  # None for the same again


class Joining(Message, frozen=True):
    name: Text = ""


class SetPhrase(Message, frozen=True):
    phrase: Text
    clue: Text = ""


class PhraseToRead(Message, frozen=True):
    seat: Id  # of its setter


class ReadPhrase(Message, frozen=True):
    round: int  # its id
    phrase: str
    clue: str


class Control(Message, frozen=True):
    action: Literal[
        "start", "end", "skip", "finish", "lock", "unlock", "remove", "let back", "rename"
    ]
    number: Id = 0  # of the round to start or end
    round: Id = 0  # the id of the one to skip
    seat: Id = 0
    name: Text = ""


class OpenRoom(Message, frozen=True):
    code: str
    players: int


class OpenRooms(Message, frozen=True):
    rooms: list[OpenRoom]


def _scoreboard(call: Call) -> Scoreboard:
    return call.found(call.site.rooms.scoreboard(call.code), call.code)


def _lesson_of(call: Call, room: Room) -> Lesson:
    return call.found(next(iter(call.site.lessons.lessons("id = ?", room.terms.lesson)), None), "")


def _player(call: Call, room: Room) -> str:
    """In a lesson's room, the members are its pupils."""
    if room.terms.lesson is None:
        return call.visitor.key
    pupil = call.site.classes.pupil_at(call.visitor.key, _lesson_of(call, room).class_id)
    return pupil_player(pupil.id) if pupil else ""


def _seat(call: Call, room: Room, seat: int | None) -> Seat:
    for each in seats_in(call.site.database, room):
        if each.id == seat:
            return each
    raise Refusal("That player is not in this room.", 409)


def _typed(phrase: str, clue: str, language: str) -> Puzzle:
    try:
        secret, clue = check_secret(phrase), tidy(clue)
    except LimitError as error:
        raise Refusal("That text is too long.", 413) from error
    except InputError as error:
        raise Refusal("Type a phrase with some letters in it, and no _.") from error
    if max(len(secret), len(clue)) > limits.WEB_PHRASE_CHARACTERS:
        raise Refusal("That text is too long.", 413)
    return Puzzle(secret, hint=without_answer(clue, secret, letter_rules(language)))


def _match(call: Call, body: NewRoom, played: Sequence[str] = ()) -> NewMatch:
    """`played` are the secrets of the last match, which are dealt again only for want of others."""
    if body.solver and body.solver not in OPPONENTS:
        raise not_understood()
    choices = "" if body.phrases else json.encode(body).decode()
    terms = Terms(body.language, body.seconds, body.solver, choices)
    if body.lesson:
        return _race(call, body, terms, played)
    if body.phrases:
        lines = (line.partition(";") for line in body.phrases)
        typed = (_typed(phrase, clue, body.language) for phrase, _, clue in lines)
        return NewMatch(terms, [(puzzle, None) for puzzle in typed])
    deck, drawn = Deck(settings_from(call, body), call.site.random), list[Puzzle]()
    for _ in range(bool(body.solver) if body.is_party else body.rounds):
        drawn.append(deck.with_clue(deck.draw([*played, *(each.secret for each in drawn)])))
    terms = terms._replace(is_party=True) if body.is_party else terms._replace(source=deck.source)
    return NewMatch(terms, [(puzzle, None) for puzzle in drawn])


def _race(call: Call, body: NewRoom, terms: Terms, played: Sequence[str]) -> NewMatch:
    """Under the lesson's rules. One that is asked both ways is raced forward."""
    lesson = call.found(call.site.lessons.lesson(body.lesson), "")
    tasks = tasks_of(lesson, call.site.lessons.entries(lesson))
    is_reversed = lesson.direction == "reverse" and any(task.is_reversed for task in tasks)
    puzzles = [(task.puzzle, task.entry.id) for task in tasks if task.is_reversed == is_reversed]
    call.site.random.shuffle(puzzles)
    puzzles.sort(key=lambda pair: pair[0].secret in played)
    letters = lesson.letters(is_reversed)
    terms = terms._replace(source=lesson.source, lesson=lesson.id, is_reversed=is_reversed)
    terms = terms._replace(
        language=letters.language.code, accents=letters.accents, tries=lesson.tries
    )
    return NewMatch(terms, puzzles[: body.rounds])


def create(call: Call, body: NewRoom) -> Coded:
    return Coded(call.site.rooms.open(_match(call, body)))


def rematch(call: Call, body: Rematch) -> RoomView:
    """Nothing happens unless the match has finished, so a double tap deals only one."""
    room = _scoreboard(call).room
    if not (body.choices or room.terms.choices):
        raise not_understood()
    choices = body.choices or json.decode(room.terms.choices, type=NewRoom)
    played = [each.puzzle.secret for each in rounds_in(call.site.database, room)]
    match = _match(call, choices, played)
    if match.terms.lesson != room.terms.lesson:  # the seats are its pupils'
        raise not_understood()
    with call.site.rooms.changing(call.code) as room:
        if room.phase == "finished":
            call.site.rooms.rematch(room, match)
    return screen(call)


def listed(call: Call) -> OpenRooms:
    boards = (call.site.rooms.scoreboard(each.code) for each in rooms_where(call.site.database))
    views = (board.hosts_view for board in boards if board)
    return OpenRooms([OpenRoom(view.code, view.players) for view in views])


def show(call: Call) -> RoomView:
    board = call.site.rooms.scoreboard(call.code)
    view = board.members_view(_player(call, board.room)) if board else None
    return call.found(view, call.code, is_member=bool(view and (view.you or view.is_removed)))


def screen(call: Call) -> RoomView:
    return _scoreboard(call).hosts_view


def link(call: Call) -> Link:
    return link_to(call, f"room/{_scoreboard(call).room.code}")


def join(call: Call, body: Joining) -> RoomView:
    site = call.site
    call.found(site.rooms.room(call.code), call.code)
    with site.rooms.changing(call.code) as room:
        if room.terms.lesson is None:
            seats.join(site.ledger, room, call.visitor.key, body.name)
        else:
            lesson = _lesson_of(call, room)
            pupil = site.classes.enrol(
                call.visitor.key, lesson.class_id, body.name, lesson.letters()
            )
            seats.join(site.ledger, room, pupil_player(pupil.id), pupil.name, pupil.id)
    return show(call)


def set_phrase(call: Call, body: SetPhrase) -> RoomView:
    you = show(call).you
    with call.site.rooms.changing(call.code) as room:
        seat = _seat(call, room, you.seat if you else None)
        puzzle = _typed(body.phrase, body.clue, room.terms.language)
        seats.set_phrase(call.site.ledger, room, seat, puzzle)
    return show(call)


def read_phrase(call: Call, body: PhraseToRead) -> ReadPhrase:
    with call.site.rooms.changing(call.code) as room:
        round_ = rounds.read_round(call.site.ledger, room, body.seat)
    return ReadPhrase(round_.id, round_.puzzle.secret, round_.puzzle.hint)


def control(call: Call, body: Control) -> RoomView:
    ledger = call.site.ledger
    with call.site.rooms.changing(call.code) as room:
        match body.action:
            case "start":
                rounds.begin_round(ledger, room, body.number)
            case "end":
                rounds.end_round(ledger, room, body.number)
            case "skip":
                rounds.skip_round(ledger, room, body.round)
            case "finish":
                rounds.finish_early(ledger, room)
            case "lock" | "unlock":
                update(ledger.database, "rooms", room.id, is_locked=body.action == "lock")
            case "remove":
                seats.remove(ledger, room, _seat(call, room, body.seat))
            case "let back":
                seats.let_back(ledger, room, _seat(call, room, body.seat))
            case "rename":
                seats.rename(ledger, room, _seat(call, room, body.seat), body.name)
    return screen(call)


def close(call: Call) -> Done:
    call.site.rooms.close(call.code)
    return Done()


ENDPOINTS = [
    Endpoint("GET", "/rooms/{code}", show),
    Endpoint("POST", "/rooms/{code}/join", join),
    Endpoint("POST", "/rooms/{code}/phrase", set_phrase),
    Endpoint("GET", "/rooms/{code}/screen", screen, "host"),
    Endpoint("GET", "/rooms/{code}/link", link, "host"),
    Endpoint("POST", "/rooms/{code}/read", read_phrase, "host"),
    Endpoint("POST", "/rooms/{code}/control", control, "host"),
    Endpoint("POST", "/rooms/{code}/rematch", rematch, "host", LINES_BYTES),
    Endpoint("POST", "/rooms/{code}/close", close, "host"),
    Endpoint("POST", "/rooms", create, "host", LINES_BYTES),
    Endpoint("GET", "/rooms", listed, "host"),
]
