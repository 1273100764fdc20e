"""Write the pages' `types.js` from the messages that the server's endpoints take and give.

python scripts/page_types.py
"""

import json
from pathlib import Path
from typing import Any, get_args, get_origin

from msgspec import inspect
from starlette.responses import Response

from phrasehang.web.application import ENDPOINTS, PAGES
from phrasehang.web.solving import Question

TARGET = Path(PAGES, "types.js")
HEADING = "/** What the server takes and gives. `scripts/page_types.py` writes this file. */\n"
PLAIN = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
    inspect.DateType: "string",
    inspect.DateTimeType: "string",
    inspect.NoneType: "null",
}
MOST_CHOICES_LISTED = 20
Named = inspect.StructType | inspect.DataclassType | inspect.NamedTupleType


def messages_in(hint: Any) -> list[Any]:
    """Those that an endpoint's annotation names."""
    if hint in (None, Response):
        return []
    if get_args(hint) and get_origin(hint) not in (list, dict, tuple):
        return [each for part in get_args(hint) for each in messages_in(part)]
    return [] if hint is Question else [hint]


class Typedefs:
    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.texts: dict[str, str] = {}

    def name_of(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType() | inspect.DataclassType() | inspect.NamedTupleType():
                return self._define(kind)
            case inspect.UnionType(types):
                return " | ".join(map(self.name_of, types))
            case inspect.LiteralType(values) if len(values) <= MOST_CHOICES_LISTED:
                return " | ".join(map(json.dumps, values))
            case inspect.EnumType(cls):
                return " | ".join(json.dumps(member.value) for member in cls)
            case inspect.ListType() | inspect.VarTupleType():
                item = self.name_of(kind.item_type)
                return f"({item})[]" if "|" in item else f"{item}[]"
            case inspect.TupleType(items):
                return f"[{', '.join(map(self.name_of, items))}]"
            case inspect.DictType():
                return f"Record<string, {self.name_of(kind.value_type)}>"
        return "string" if isinstance(kind, inspect.LiteralType) else PLAIN[type(kind)]

    def _define(self, kind: Named) -> str:
        name = kind.cls.__name__
        if name in self.classes:
            assert self.classes[name] is kind.cls, f"two messages are called {name}"
            return name
        self.classes[name] = kind.cls
        fields = {field.encode_name: self.name_of(field.type) for field in kind.fields}
        if isinstance(kind, inspect.NamedTupleType):
            lines = [f"@typedef {{[{', '.join(f'{n}: {t}' for n, t in fields.items())}]}} {name}"]
        else:
            if isinstance(kind, inspect.StructType) and kind.tag_field:
                fields = {kind.tag_field: json.dumps(kind.tag)} | fields
            lines = [f"@typedef {{object}} {name}"]
            lines += [f"@property {{{its}}} {field}" for field, its in fields.items()]
        self.texts[name] = "".join(f" * {line}\n" for line in lines)
        return name


def types_js() -> str:
    typedefs = Typedefs()
    for endpoint in ENDPOINTS:
        for message in messages_in(endpoint.takes) + messages_in(endpoint.gives):
            typedefs.name_of(inspect.type_info(message))
    blocks = (f"/**\n{typedefs.texts[name]} */\n" for name in sorted(typedefs.texts))
    return "\n".join([HEADING, *blocks, "export {};\n"])


if __name__ == "__main__":
    TARGET.write_text(types_js(), encoding="utf-8")
