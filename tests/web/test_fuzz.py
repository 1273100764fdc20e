"""Seeded requests to every route, made from its own types and from what the server has said."""

import json
import re
from collections import defaultdict
from datetime import date
from random import Random

from msgspec import inspect

from phrasehang.web.application import ENDPOINTS

RUBBISH = [None, True, -1, 1.5, 10**30, [], {}, "\ud800", "a" * 300, "9999-12-31", 2**53 - 1]
TEXTS = [
    "",
    " ",
    "_",
    "\x00",
    "ß_",
    "%%",
    "'",
    "İ",
    "0",
    "2",
    "e",
    "z",
    "я",
    "=1",
    "a/b (c)",
    "Ada",
]
TEXTS += ["crane", "moist", "t_e ___", "cat,gato\ndog,perro", "\u202ea", "e\u0301", "1984", "😀"]
VALID_MOVES = {"kind": "letter", "text": "o"}, {"kind": "answer", "text": "moist"}
REQUESTS = 1200
HEADERS = {"content-type": "application/json"}


class Fuzzer:
    def __init__(self, server, seed):
        self.server, self.random, self.host = server, Random(seed), server.host()
        self.codes, self.games, self.moved = defaultdict(list), [], set()

    def set_the_table(self):
        """A new guest with a game of every mode. Chance alone seldom gets so far."""
        self.host = host = self.server.host()
        self.guest = guest = self.server.guest()
        entries = [{"phrase": "el niño (m.)", "clue": "boy"}, {"phrase": "sí/no", "clue": "yes"}]
        lesson = host.ask("/lessons", entries=entries, language="es")["code"]
        room = host.ask("/rooms", rounds=3, solver="gentle")["code"]
        dare = guest.ask("/dares", phrase="cold tea")["code"]
        guest.ask(f"/rooms/{room}/join", name="Ada")
        host.ask(f"/rooms/{room}/control", action="start", number=1)
        self.codes = defaultdict(list, lessons=[lesson], rooms=[room], games=[dare])
        self.games = [guest.ask(f"/rooms/{room}")["game"]]
        self.games.append(guest.ask(f"/lessons/{lesson}/join", name="Ada")["game"])
        self.games += [guest.deal(mode, code=dare) for mode in ("duel", "daily", "dare", "fiction")]

    def value(self, kind, name=""):
        random = self.random
        if name and random.random() < 0.04:
            return random.choice(RUBBISH)
        match kind:
            case inspect.StructType(fields=fields) | inspect.NamedTupleType(fields=fields):
                given = (each for each in fields if each.required or random.random() < 0.4)
                return {each.encode_name: self.value(each.type, each.name) for each in given}
            case inspect.UnionType(types):
                return self.value(random.choice(types), name)
            case inspect.LiteralType(values):  # another language would take a minute to prepare
                return "en" if "en" in values else random.choice(values)
            case inspect.ListType() | inspect.VarTupleType():
                return [self.value(kind.item_type, name) for _ in range(random.randrange(4))]
            case inspect.StrType() if name in ("code", "lesson") or random.random() < 0.1:
                return random.choice([code for codes in self.codes.values() for code in codes])
        plain = {
            inspect.StrType: TEXTS,
            inspect.BytesType: ["", "Y2F0LGdhdG8=", "//4A2A=="],
            inspect.BoolType: [True, False],
            inspect.NoneType: [None],
            inspect.DateType: [str(date.today()), "2026-01-05", "0001-01-01"],
        }
        return random.choice(plain.get(type(kind), [0, 1, 1, 2, 3, 10, 243]))

    def request(self, endpoint):
        random, game = self.random, self.random.choice(self.games)
        part = endpoint.path.split("/")[2]
        known = {"key": game["key"], "code": random.choice(self.codes[part] or ["X"])}
        path = re.sub(r"\{(\w+).*?\}", lambda name: known.get(name[1], "1"), endpoint.path)
        body = self.value(inspect.type_info(endpoint.takes)) if endpoint.takes else {}
        if path.endswith("/moves") and random.random() < 0.9:
            body |= {"number": game["number"], "text": self.value(inspect.StrType())}
            body |= random.choice([{}, {}, *VALID_MOVES])
        visitor = self.host if endpoint.who == "host" or random.random() < 0.1 else self.guest
        if "POST" in endpoint.methods:
            reply = visitor.post(path, content=json.dumps(body), headers=HEADERS)
        else:
            reply = visitor.get(
                path, params={name: ascii(v).strip("'") for name, v in body.items()}
            )
        assert reply.status_code < 500 or "getting ready" in reply.text, (path, body, reply.text)
        if reply.is_success and reply.content.startswith(b"{"):
            self.learn(part, reply.json())

    def learn(self, part, reply):
        if isinstance(reply.get("code"), str):
            self.codes[part].append(reply["code"])
        if "played" in (game := reply.get("game") or reply):
            self.games = [each for each in self.games if each["key"] != game["key"]] + [game]
            if game["played"] and game["played"]["verdict"] in ("hit", "miss"):
                self.moved.add(game["mode"])


def test_rubbish_gets_a_refusal_and_never_a_fault_in_any_mode(server):
    fuzzer = Fuzzer(server, seed=1)
    fuzzer.host.ask("/advice", pattern="_")
    (moves,) = [each for each in ENDPOINTS if each.path.endswith("/moves")]
    for number in range(REQUESTS):
        if number % 40 == 0:  # before the guest meets the limit on requests
            fuzzer.set_the_table()
        fuzzer.request(moves if number % 2 else fuzzer.random.choice(ENDPOINTS))
    assert fuzzer.moved >= {"play", "daily", "dare", "fiction", "room", "study"}
