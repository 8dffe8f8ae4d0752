"""Files as bytes, text, and YAML or JSON whose scalars stay text, so that a unit may be called `No` or `13`."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from ledger.errors import Refusal, Remedy
from ledger.store import is_address
from ledger.words.text import LONGEST_NAME, LONGEST_TEXT, listing

MEGABYTE = 1_000_000
LARGEST_FILE = 5 * MEGABYTE
DEEPEST = 20
MOST_VALUES = 20_000

# With a second 8-bit encoding to choose from, the detector would guess at the names in a short file.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CODE_FENCE = re.compile(r"^```\w*+[ \r]*+$", re.MULTILINE)
_OWN_TAGS = (None, *(f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "null", "map", "seq")))
_ESCAPES = re.compile(r"\\\\|(\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})")


class Lined(dict[str, Any]):
    """A mapping that knows the line of each key."""

    lines: dict[str, int]


class LinedList(list[Any]):
    """A list that knows the line of each place."""

    lines: dict[int, int]


class Repeat(str):
    """A key's second use in one mapping. It equals no other, so that it is kept and refused among the other faults."""

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


def read_bytes(path: str | Path) -> bytes:
    """A file's content; `-` is standard input."""
    return within_limit(first_bytes(path, LARGEST_FILE + 1), "Standard input" if path == "-" else str(path))


def first_bytes(path: str | Path, most: int) -> bytes:
    if is_address(path):  # it may hold a password, so it is not repeated
        raise Refusal("That is a campaign's address, and a file is wanted here.", Remedy("campaign"))
    try:
        if path == "-":
            return sys.stdin.buffer.read(most)
        if Path(path).is_dir():
            raise Refusal(f"{path} is a folder. Name a file in it.")
        with Path(path).open("rb") as file:
            return file.read(most)
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}. Check its name, and the folder that you are in.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"{path} could not be read: {getattr(error, 'strerror', error)}.") from None


def within_limit(data: bytes, source: str) -> bytes:
    if len(data) > LARGEST_FILE:
        raise Refusal(
            f"{source} is over {LARGEST_FILE // MEGABYTE} MB, the most that a report, sheet or rules file has."
        )
    return data


def read_text(data: bytes, source: str) -> tuple[str, list[str]]:
    """The text, and a warning if its accents rest on an assumption."""
    import chardet

    if not within_limit(data, source).strip(b"\xef\xbb\xbf\xff\xfe\0\t\r\n "):
        raise Refusal(f"{source} is empty.")
    encoding = chardet.detect(data, max_bytes=LARGEST_FILE, include_encodings=_ENCODINGS)["encoding"]
    try:
        text = data.decode(encoding or "utf-8")  # a control character makes a short file seem binary
    except UnicodeDecodeError:
        text = ""
    if not text or "\0" in text:
        raise Refusal(
            f"{source} is not text in UTF-8, UTF-16 or Windows-1252. If it is the file that you meant, "
            "and not a picture, a PDF or the like, save it again as UTF-8."
        )
    if encoding != "Windows-1252" or text.isascii():
        return text, []
    first = next(place for place, letter in enumerate(text) if not letter.isascii())
    words = re.findall(r"[\w\x80-\uffff]+", text[max(0, first - 40) : first + LONGEST_TEXT])
    accented = [*dict.fromkeys(f"“{word[:40]}”" for word in words if not word.isascii())][:5]
    return text, [f"{source} was read as Windows-1252. If {listing(accented, 'or')} looks wrong, save it as UTF-8."]


def read_document(data: bytes, source: str) -> Any:
    return parse_document(read_text(data, source)[0], source)


def parse_document(text: str, source: str) -> Any:
    text = _CODE_FENCE.sub("", text).replace("\xa0", " ")  # what a paste from a chat brings along
    if text.lstrip().startswith(("{", "[")):  # JSON writes an emoji as two escapes, which YAML does not know
        text = _ESCAPES.sub(lambda found: json.loads(f'"{found[1]}"') if found[1] else found[0], text)
    try:
        return _Composer(yaml.parse(text, _PARSER), source).document()
    except yaml.MarkedYAMLError as error:
        if "nesting" in str(error.problem):  # the parser looks ahead, and may reach its own limit first
            raise Refusal(f"{source}: the nesting is over {DEEPEST} levels deep.") from None
        lines = sorted({mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark})
        raise Refusal(
            f"{source} is not YAML or JSON at line {' to '.join(map(str, lines))}: {error.problem}.\n"
            "Indent with spaces, close each bracket, and put quotes around a name that has : # [ ] * or & in it."
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise Refusal(f"{source} has a control character in line {line}. Take it out.") from None


class _Composer:
    """Builds plain data, and stops as soon as a limit is passed. `yaml.compose` would build the whole tree first."""

    def __init__(self, events: Iterator[yaml.Event], source: str) -> None:
        self.events, self.source = events, source
        self.anchors: dict[str, Any] = {}
        self.unused: dict[str, yaml.Event] = {}  # anchors that would take the first word off a text
        self.values = self.characters = 0

    def document(self) -> Any:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self.value(event, 0)) is not None:
                if found is not None:
                    raise self.fault(event, "a second document starts here. Give each its own file")
                found = value
        for event in self.unused.values():
            raise self.fault(event, "& starts an anchor that nothing uses. Put quotes around a text that starts with &")
        return found

    def fault(self, event: yaml.Event, cause: str) -> Refusal:
        return Refusal(f"{self.source}, line {_line(event)}: {cause}.")

    def grow(self, event: yaml.Event, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        if depth > DEEPEST:
            raise self.fault(event, f"the nesting is over {DEEPEST} levels deep")
        if self.values > MOST_VALUES or self.characters > LARGEST_FILE:
            if isinstance(event, yaml.AliasEvent):
                raise self.fault(event, "its aliases multiply beyond what a file may hold. Write the values out")
            raise self.fault(event, f"the file has over {MOST_VALUES:,} keys and values")

    def value(self, event: yaml.Event, depth: int) -> Any:
        assert isinstance(event, yaml.NodeEvent)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.fault(event, "* starts an alias of nothing above it. Put quotes around a name with a *")
            self.count_again(event, self.anchors[event.anchor], depth)
            self.unused.pop(event.anchor, None)
            return self.anchors[event.anchor]
        if getattr(event, "tag", None) not in _OWN_TAGS:
            raise self.fault(event, "! starts a YAML tag. Put quotes around a text that starts with !")
        value = self.scalar(event) if isinstance(event, yaml.ScalarEvent) else self.collection(event, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value
            if isinstance(event, yaml.ScalarEvent) and not (event.style or event.value.lstrip("-").isdecimal()):
                self.unused[event.anchor] = event
        return value

    def count_again(self, alias: yaml.AliasEvent, value: Any, depth: int) -> None:
        if isinstance(value, dict):
            value = [*value, *value.values()]
        if isinstance(value, list):
            self.grow(alias, 1, 0, depth + 1)
            for part in value:
                self.count_again(alias, part, depth + 1)
        else:
            self.grow(alias, 1, len(value or ""), 0)

    def scalar(self, event: yaml.ScalarEvent) -> str | None:
        self.grow(event, 1, len(event.value), 0)
        if len(event.value) > LONGEST_TEXT:
            raise self.fault(event, f"a name may have {LONGEST_NAME} characters at most, and a text {LONGEST_TEXT:,}")
        return None if not event.style and event.value in ("", "~", "null") else event.value

    def collection(self, start: yaml.Event, depth: int) -> Lined | LinedList:
        self.grow(start, 1, 0, depth)
        if isinstance(start, yaml.SequenceStartEvent):
            listed = LinedList()
            listed.lines = {}
            for place, event in enumerate(self.children()):
                listed.append(self.value(event, depth))
                listed.lines[place] = _line(event)
            return listed
        mapping = Lined()
        mapping.lines = {}
        for event in self.children():
            key = self.value(event, depth)
            if isinstance(event, yaml.ScalarEvent):  # as a key, `null` is a name
                key = event.value
            if not isinstance(key, str):
                raise self.fault(event, "a key must be plain text. Put quotes around a name with brackets")
            if key in mapping:
                key = Repeat(key)
            mapping[key] = self.value(next(self.events), depth)
            mapping.lines[key] = _line(event)
        return mapping

    def children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 0


def quoted(text: str) -> str:
    """The text as a YAML scalar that reads back as itself, also inside brackets."""
    if text != "null" and re.fullmatch(r"\w(?:[\w '’+.-]*[\w'’+.])?", text):
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=LARGEST_FILE).strip()
