"""The expressions of rules files: parsed into a small tree, and worked out from that alone."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import Literal, NamedTuple

from ledger.errors import Refusal, near_miss
from ledger.rules.dice import Dice
from ledger.words.text import whole_number

LONGEST_EXPRESSION = 500
DEEPEST_EXPRESSION = 30
FUNCTIONS = ("min", "max", "has", "count", "total", "own", "enemy")
WORDS = ("and", "or", "not", "true", "false", *FUNCTIONS)
DICE = r"[0-9]*[dD][0-9]+"

_TOKEN = rf"""(?P<dice>{DICE}\b)|(?P<number>[0-9]+\b)|(?P<name>\w+)|(?P<text>"[^"]*"|'[^']*')|[<>=!]=|\S"""
_AS_MEANT = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "“": '"', "”": '"', "≤": "<=", "≥": ">=", "≠": "!="})
_NOT, _COMPARING, _SIGN = 3, 4, 7
# Each with how tightly it binds.
_OPERATORS: dict[str, tuple[int, Callable[[int, int], int]]] = {
    "or": (1, lambda left, right: bool(left or right)),
    "and": (2, lambda left, right: bool(left and right)),
    "==": (_COMPARING, operator.eq),
    "!=": (_COMPARING, operator.ne),
    "<": (_COMPARING, operator.lt),
    "<=": (_COMPARING, operator.le),
    ">": (_COMPARING, operator.gt),
    ">=": (_COMPARING, operator.ge),
    "+": (5, operator.add),
    "-": (5, operator.sub),
    "*": (6, operator.mul),
    "/": (6, lambda left, right: left // right if right else 0),
}
_INSTEAD = {"=": "==", "x": "*", "&": "and", "|": "or", "!": "not"}


class Node(NamedTuple):
    kind: Literal["number", "dice", "name", "has", "call", "operator"]
    word: str
    parts: tuple["Node", ...] = ()
    source: str = ""  # of a call, as it was written

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.parts)


_ZERO = Node("number", "0")


def evaluate(node: Node, leaf: Callable[[Node], Iterable[int]]) -> Iterable[int]:
    """Its value for one subject after another, so that a sum over a roster walks the tree once.

    `leaf` gives the same for the dice, the names, and the functions that look at the campaign.
    """
    if node.kind == "number":
        return repeat(int(node.word))
    if node.kind == "operator":
        return map(_OPERATORS[node.word][1], evaluate(node.parts[0], leaf), evaluate(node.parts[1], leaf))
    if node.kind == "call" and node.word in ("min", "max"):
        return map(min if node.word == "min" else max, *(evaluate(part, leaf) for part in node.parts))
    return leaf(node)


@lru_cache(maxsize=1024)
def dice_in(expression: str) -> Dice | None:
    rolls = (node.word for node in parse(expression).walk() if node.kind == "dice") if expression else iter(())
    return next(map(Dice.parse, rolls), None)


@lru_cache(maxsize=1024)
def parse(expression: str) -> Node:
    if len(expression) > LONGEST_EXPRESSION:
        raise Refusal(f"an expression has {LONGEST_EXPRESSION} characters at most, and this has {len(expression)}.")
    try:
        return _Parser(expression.translate(_AS_MEANT)).whole()
    except Refusal as fault:
        raise Refusal(f"“{expression[:80]}{'…' * (len(expression) > 80)}” cannot be read: {fault}") from None


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, list(re.finditer(_TOKEN, text))
        self.place = self.depth = 0

    def whole(self) -> Node:
        node = self.expression()
        if self.peek():
            raise self.unexpected()
        if sum(part.kind == "dice" for part in node.walk()) > 1:
            raise Refusal("an expression holds one roll at most.")
        return node

    def peek(self) -> str:
        return self.tokens[self.place][0].lower() if self.place < len(self.tokens) else ""

    def skip(self, word: str) -> bool:
        self.place += (found := self.peek() == word)
        return found

    def unexpected(self) -> Refusal:
        if not (word := self.peek()):
            if self.text.count("(") > self.text.count(")"):
                return Refusal("a bracket is not closed. In YAML, an expression with a comma needs 'quotes' around it.")
            return Refusal("it ends too soon.")
        instead = f" Write {_INSTEAD[word]} for it." if word in _INSTEAD else ""
        if (
            not instead
            and self.place
            and self.tokens[self.place].lastgroup == self.tokens[self.place - 1].lastgroup == "name"
        ):
            instead = f" A name has _ for a space, as in {self.tokens[self.place - 1][0][:40]}_{word[:40]}."
        return Refusal(f"“{word[:40]}” is not expected there.{instead}")

    def expression(self, looser: int = 0) -> Node:
        """Up to the next operator that binds no more tightly than `looser`."""
        self.depth += 1
        if self.depth > DEEPEST_EXPRESSION:
            raise Refusal(f"it is nested over {DEEPEST_EXPRESSION} levels deep.")
        node, compared = self.operand(), False
        while (word := self.peek()) in _OPERATORS and (binding := _OPERATORS[word][0]) > looser:
            if compared and binding == _COMPARING:
                raise Refusal("join two comparisons with `and`.")
            self.place += 1
            node, compared = Node("operator", word, (node, self.expression(binding))), binding == _COMPARING
        self.depth -= 1
        return node

    def operand(self) -> Node:
        word = self.peek()
        if self.skip("not"):
            return Node("operator", "==", (_ZERO, self.expression(_NOT)))
        if self.skip("-") or self.skip("+"):
            return Node("operator", word, (_ZERO, self.expression(_SIGN)))
        if self.skip("("):
            return self.closed(self.expression())
        if not word or word in _OPERATORS or (token := self.tokens[self.place]).lastgroup in (None, "text"):
            raise self.unexpected()
        self.place += 1
        if token.lastgroup == "number":
            return Node("number", str(whole_number(word, "a number")))
        if token.lastgroup == "dice":
            return Node("dice", str(Dice.parse(word)))
        if word in ("true", "false"):
            return Node("number", str(int(word == "true")))
        return self.call(word, token.start()) if self.skip("(") else Node("name", token[0])

    def call(self, function: str, start: int) -> Node:
        if function not in FUNCTIONS:
            raise Refusal(f"there is no function called “{function[:40]}”.{near_miss(function, FUNCTIONS)}")
        if function == "has":
            if not self.peek() or self.tokens[self.place].lastgroup != "text":
                raise Refusal('write the name in quotes, as in has("Sword").')
            self.place += 1
            return self.closed(Node("has", self.tokens[self.place - 1][0][1:-1]))
        parts = [self.expression()]
        while function in ("min", "max") and self.skip(","):
            parts.append(self.expression())
        node = self.closed(Node("call", function, tuple(parts)))
        if function in ("min", "max") and len(parts) < 2:
            raise Refusal(f"{function} takes two or more numbers, with commas.")
        return node._replace(source=self.text[start : self.tokens[self.place - 1].end()])

    def closed(self, node: Node) -> Node:
        if not self.skip(")"):
            raise self.unexpected()
        return node
