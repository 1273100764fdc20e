"""KHangMan's vocabulary files."""

from collections.abc import Iterable, Iterator, Sequence
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler

from phrasehang import limits
from phrasehang.files.layout import Line
from phrasehang.files.textfile import TextFile

Found = tuple[int, str, str, str]  # line, secret, category, hint

TITLE = ["kvtml", "information", "title"]
ENTRY = ["kvtml", "entries", "entry"]
# The first version of the format: an entry `e` holds its original `o` and translations `t`.
OLD_ENTRY = ["kvtml", "e"]
DEEPEST = 64


def is_kvtml(sample: Sequence[Line]) -> bool:
    return sample[0][1].lstrip().startswith(("<?xml", "<!DOCTYPE kvtml", "<kvtml"))


class _Collector(ContentHandler):
    def __init__(self, file: TextFile) -> None:
        super().__init__()
        self.file = file
        self.found: list[Found] = []
        self.line = 0
        self.path: list[str] = []
        self.text = self.title = ""
        self.translations: list[dict[str, str]] = []

    def startElement(self, name: str, attrs: object) -> None:
        self.path.append(name)
        self.text = ""
        if self.path[0] != "kvtml" or len(self.path) > DEEPEST:
            raise self.file.fault(self.line, "this XML is not a KVTML vocabulary")
        if self.path == [*ENTRY, "translation"]:
            self.translations.append({"text": "", "comment": ""})

    def characters(self, content: str) -> None:
        self.text = (self.text + content)[: limits.LINE_BYTES]

    def endElement(self, name: str) -> None:
        if self.path == TITLE:
            self.title = self.text.strip()
        elif self.path[:-1] == [*ENTRY, "translation"] and name in ("text", "comment"):
            self.translations[-1][name] = self.text.strip()
        elif self.path[:-1] == OLD_ENTRY and name in ("o", "t"):
            self.translations.append({"text": self.text.strip(), "comment": ""})
        elif self.path in (ENTRY, OLD_ENTRY):
            first, *others = [t for t in self.translations if t["text"]] or [
                {"text": "", "comment": ""}
            ]
            # As in KHangMan, a second language stands in for a missing hint.
            hint = first["comment"] or (others[0]["text"] if others else "")
            self.found.append((self.line, first["text"], self.title, hint))
            self.translations = []
        self.path.pop()


def read_kvtml(file: TextFile, lines: Iterable[Line]) -> Iterator[Found]:
    from defusedxml import DefusedXmlException
    from defusedxml.expatreader import create_parser

    collector = _Collector(file)
    # Every such file names an outside DTD, which is allowed and never fetched.
    parser = create_parser(forbid_external=False)
    parser.setContentHandler(collector)
    try:
        for collector.line, text in lines:
            parser.feed(f"{text}\n")
            yield from collector.found
            collector.found.clear()
        parser.close()
        yield from collector.found
    except DefusedXmlException as error:
        raise file.fault(collector.line, "it declares an XML entity; none is expanded") from error
    except SAXParseException as error:
        raise file.fault(collector.line, f"bad XML: {error.getMessage()}") from error
