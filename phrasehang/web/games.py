"""Playing alone: a duel, the daily puzzle, a friend's dare, and one's records."""

import re
from collections.abc import Callable
from datetime import date

from phrasehang import limits
from phrasehang.coach.review import Review
from phrasehang.errors import InputError
from phrasehang.language.languages import LANGUAGES
from phrasehang.language.offensive import censored
from phrasehang.play import codes
from phrasehang.play.dealer import Dealer
from phrasehang.play.round import DailyRound, Round
from phrasehang.play.settings import CLUES, MATCHED, OPPONENT_NAMES, Settings
from phrasehang.puzzles.daily import day_number
from phrasehang.puzzles.levels import ALL_LEVELS
from phrasehang.puzzles.packs import MIXED, pack_names
from phrasehang.records.games import standings_of
from phrasehang.solvers.catalogue import Solver
from phrasehang.web.calls import BODY_BYTES, Call, Json, route
from phrasehang.web.guards import Refusal
from phrasehang.web.replies import advice_json, play_move, round_json

# A visitor has one round in each.
SLOT = re.compile(f"duel|dare|daily-({'|'.join(LANGUAGES)})")
DEALING_COST = 4  # in requests, besides its own
CANNOT_JUDGE = "The solver cannot judge this puzzle."


def settings_from(call: Call) -> Settings:
    letters = call.letters
    return Settings(
        Solver(letters=letters, seed=call.site.random.getrandbits(32)),
        pack=call.choice("pack", pack_names(letters.language), MIXED),
        level=call.choice("level", ALL_LEVELS) or None,
        clues=call.choice("clues", CLUES, CLUES[0]),
        opponent=call.choice("opponent", OPPONENT_NAMES, MATCHED),
        allows_stand_in=True,
    )


def _slot(call: Call) -> str:
    slot: str = call.request.path_params["slot"]
    if not SLOT.fullmatch(slot):
        raise Refusal("There is no such game.", 404)
    return slot


def _current(call: Call) -> Round | None:
    visitor, slot = call.visitor, _slot(call)
    if slot not in visitor.rounds and (
        saved := call.site.saved_round("round", f"{visitor.key} {slot}", visitor.player)
    ):
        visitor.rounds[slot] = saved
    return visitor.rounds.get(slot)


def _existing(call: Call) -> Round:
    if round_ := _current(call):
        return round_
    raise Refusal("There is no such game.", 404)


def _reply(call: Call, round_: Round, has_changed: bool = True) -> Json:
    site, slot = call.site, _slot(call)

    def if_current(job: Callable[[], None]) -> None:
        if call.visitor.rounds.get(slot) is round_:
            job()

    def save() -> None:
        if_current(lambda: site.save_round("round", f"{call.visitor.key} {slot}", round_))

    if has_changed:
        save()
    if (
        round_.opponent
        and round_.opponent.is_pending
        and site.solver.has_words(round_.game.letters)
    ):
        round_.start_opponent(lambda job: site.solver.execute(lambda: if_current(job)), then=save)
    return {"round": round_json(round_)}


async def start(call: Call) -> Json:
    """A new round, unless the one in its slot is the one asked for, or is a duel under way."""
    if not call.visitor.is_host:
        call.site.requests.check(call.visitor.key, cost=DEALING_COST)
    slot, old, today = _slot(call), _current(call), date.today()
    dealer = Dealer(settings_from(call), call.visitor.player, call.site.random)
    if slot == "duel":
        is_wanted = old and call.body.get("resumes") is True and old.game.letters is call.letters
        is_kept = old and not old.game.over and (old.is_started or is_wanted)
        new = old if old and is_kept else dealer.from_pack()
    elif slot == "dare":
        new = dealer.dare(_dare_in(call))
        new = old if old and old.deal.source == new.deal.source else new
    else:
        new = old if old and old.deal.day == day_number(today) else dealer.daily(today, today)
    if isinstance(new, DailyRound):
        new.catch_up()
    if old and old is not new and old.is_started and not old.resumes:
        old.give_up()
    call.visitor.rounds[slot] = new
    return _reply(call, new)


def _dare_in(call: Call) -> codes.Dare:
    try:
        return codes.decode(call.text("code", BODY_BYTES))
    except InputError as error:
        raise Refusal("That code is damaged or incomplete. Copy it again, whole.") from error


async def show(call: Call) -> Json:
    return _reply(call, _existing(call), has_changed=False)


async def move(call: Call) -> Json:
    round_ = _existing(call)
    played = play_move(call, round_)
    return _reply(call, round_) | {"played": played}


async def hint(call: Call) -> Json:
    round_, found = _existing(call), None
    if round_.clue_is_next:
        round_.hint()
    elif not round_.game.over:
        _check_size(round_)
        try:
            advice = await call.site.solver.ask(call.visitor.key, round_.game.letters, round_.hint)
        except InputError as error:
            raise Refusal(CANNOT_JUDGE) from error
        found = advice and advice_json(advice, round_.game.board)["letters"]
    return _reply(call, round_) | {"letters": found}


async def review(call: Call) -> Json:
    round_ = _finished(call)
    _check_size(round_)
    try:
        found: Review = await call.site.solver.ask(
            call.visitor.key, round_.game.letters, round_.review
        )
    except InputError as error:
        raise Refusal(CANNOT_JUDGE) from error
    game = round_.game
    turns = [
        {
            "guess": censored(each.turn.move.text, game.secret, game.letters),
            "hit": each.turn.hit,
            "chance": each.chance,
            "best": each.best,
            "bestChance": each.best_chance,
            "isCostliest": each is found.costliest,
        }
        for each in found.turns
    ]
    return {"turns": turns, "won": found.solver_game.won, "misses": found.solver_game.misses}


async def dare_after(call: Call) -> Json:
    return {"code": _finished(call).code(call.text("name", limits.NAME_CHARACTERS))}


async def new_dare(call: Call) -> Json:
    rules, name = settings_from(call).person_rules, call.text("name", limits.NAME_CHARACTERS)
    dare = codes.new_dare(call.text("phrase"), "", call.text("clue"), rules, name)
    return {"code": codes.encode(dare)}


async def records(call: Call) -> Json:
    player = call.visitor.player
    standings = standings_of(player.games(), day_number(date.today()))
    rows = [
        vars(each) | {"player": "", "duels": {n: vars(score) for n, score in each.duels.items()}}
        for each in standings
    ]
    return {"rating": round(player.rating), "standings": rows}


def _finished(call: Call) -> Round:
    round_ = _existing(call)
    if not round_.game.over:
        raise Refusal("Finish the game first.", 409)
    return round_


def _check_size(round_: Round) -> None:
    """A code may carry a far longer phrase than a page can type."""
    if len(round_.game.secret) > limits.WEB_PHRASE_CHARACTERS:
        raise Refusal(CANNOT_JUDGE)


ROUTES = [
    route("POST", "/games/{slot}", start),
    route("GET", "/games/{slot}", show),
    route("POST", "/games/{slot}/move", move),
    route("POST", "/games/{slot}/hint", hint),
    route("GET", "/games/{slot}/review", review),
    route("POST", "/games/{slot}/dare", dare_after),
    route("POST", "/dares", new_dare),
    route("GET", "/records", records),
]
