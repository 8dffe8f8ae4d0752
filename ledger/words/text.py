"""What may be typed as a name or a number, and small pieces of wording."""

import re
import unicodedata
from collections.abc import Iterable

from ledger.errors import Refusal

LONGEST_NAME = 200
LONGEST_TEXT = 10_000
LARGEST_NUMBER = 1_000_000_000

# Control codes, lone surrogates, and the marks that reverse the direction of the text after them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def folded(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    if name.isascii():
        return " ".join(name.split()).lower()
    return " ".join(unicodedata.normalize("NFC", name).replace("’", "'").split()).casefold()


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)


def clean_text(text: str, what: str = "A text", longest: int = LONGEST_TEXT) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise Refusal(f"{what} may have {longest} characters at most; “{text[:20]}…” has {len(text)}.")
    if UNPRINTABLE.search(text):
        raise Refusal(f"{what} cannot hold control characters: {printable(text)}")
    return text


def clean_name(name: str, what: str = "A name") -> str:
    if not (name := " ".join(clean_text(name, what, LONGEST_NAME).split())):
        raise Refusal(f"{what} cannot be empty.")
    return name


def clean_tag(typed: str) -> str:
    return "-".join(folded(clean_name(typed, "A tag")).split())


def needed_reason(typed: str, what: str = "The reason") -> str:
    if not (text := clean_text(typed, what)):
        raise Refusal(f"{what} cannot be empty.")
    return text


def whole_number(typed: object, what: str) -> int:
    text = str(typed).strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise Refusal(f"{what} must be a whole number, not “{text[:40]}”.")
    if len(text) > 20 or abs(int(text)) > LARGEST_NUMBER:
        raise Refusal(f"{what} is beyond a billion, the largest number that the ledger takes.")
    return int(text)


def within(number: int, what: str, floor: int, cap: int | None) -> int:
    if number < floor or (cap is not None and number > cap):
        limit = f"{floor} or more" if cap is None else f"from {floor} to {cap}"
        raise Refusal(f"{what} must be {limit}, not {number}.")
    return number


def check_plain(data: object) -> None:
    """Whatever the command, its texts are printable and its numbers within the limit."""
    if isinstance(data, str):
        clean_text(data)
    elif isinstance(data, int) and abs(data) > LARGEST_NUMBER:
        raise Refusal("A number is beyond a billion, the largest that the ledger takes.")
    elif isinstance(data, dict | list | tuple):
        for part in (*data, *data.values()) if isinstance(data, dict) else data:
            check_plain(part)


def assignments(typed: Iterable[str]) -> dict[str, str]:
    """Read `a=1,b=2`. A comma that no `name=` follows belongs to the value."""
    pairs = {}
    for text in typed:
        for part in re.split(r",(?=\s*[\w .-]+=)", text):
            name, equals, value = part.partition("=")
            if not equals or not name.strip():
                raise Refusal(f"“{part}” should be written NAME=VALUE, as in gold=100.")
            pairs[name.strip()] = value.strip()
    return pairs


def listing(words: Iterable[str], last: str = "and") -> str:
    *most, final = [*words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def joined(*parts: str, between: str = ", ") -> str:
    """Those that are not empty."""
    return between.join(filter(None, parts))


def first_few(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most + 1 else [*lines[:most], f"… and {len(lines) - most} more"]


def aside(text: str, *notes: str) -> str:
    """With the notes in brackets, if there are any."""
    return f"{text} ({joined(*notes)})" if any(notes) else text


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def label_for(name: str) -> str:
    return upper_first(name.replace("_", " "))


def signed(number: int) -> str:
    return f"{number:+d}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, else “Name 2”, “Name 3” and so on."""
    others, tried, count = set(map(folded, taken)), name, 1
    while folded(tried) in others:
        count += 1
        tried = f"{name[: LONGEST_NAME - 4]} {count}"
    return tried
