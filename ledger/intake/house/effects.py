"""A `do`, as it is typed."""

from collections.abc import Mapping
from functools import partial
from typing import Any, get_args

from ledger.errors import Refusal
from ledger.intake.house.source import Source, expression
from ledger.intake.records import Fields
from ledger.intake.scalars import flag, name_of, single
from ledger.rulebook import AMOUNT_KEYS, Effect, Verb
from ledger.rules.names import pick_word
from ledger.rules.tables import span
from ledger.words.text import clean_name, folded, listing

VERBS: tuple[Verb, ...] = get_args(Verb)
BARE: tuple[Verb, ...] = ("die", "robbed", "stop")
NAMING: tuple[Verb, ...] = ("roll", "gain", "condition", "cure", "role")  # the others take an expression, or a list
ANY_EFFECTS_KEYS = ("when", "times", "name")
OWN_KEYS: dict[Verb, tuple[str, ...]] = {
    "roll": ("bonus", "reroll"),
    "gain": ("count",),
    "if": ("do", "else"),
    "pick": ("do", "else"),
    "each": ("do",),
}
KEYS = dict.fromkeys((*VERBS, *ANY_EFFECTS_KEYS, *(key for keys in OWN_KEYS.values() for key in keys)))


def read_do(source: Source, typed: object) -> tuple[Effect, ...]:
    """A single effect needs no brackets."""
    listed, found = typed if isinstance(typed, list) else [typed] if typed else [], []
    for place, part in enumerate(listed):
        with source.faults.under(listed, place):
            if effect := _effect(source, part):
                found.append(source.placed(effect, part))
    return tuple(found)


def one_roll(typed: object) -> str:
    low, high = span(roll := clean_name(single(typed), "A roll"))
    if low > high:
        raise Refusal(f"“{roll}” runs backwards: write {high}-{low}.")
    return "".join(roll.split()).replace("–", "-")


def _effect(source: Source, typed: object) -> Effect | None:
    if not isinstance(typed, Mapping):
        if (verb := pick_word(clean_name(single(typed), "An effect"), VERBS, "effect")) not in BARE:
            raise Refusal(f"`{verb}` needs a colon after it, and then what it is about.")
        return Effect(verb)
    before = len(source.faults)
    keys = source.keys(typed, KEYS, "effect or key")
    verbs = [verb for verb in VERBS if verb in keys]
    if len(verbs) > 1 and "do" in verbs:  # it is then the other's list
        verbs.remove("do")
    if len(verbs) > 1:
        raise Refusal(f"{listing(f'`{verb}`' for verb in verbs)} are separate effects. List them one by one.")
    if not verbs:
        if len(source.faults) == before:
            raise Refusal("this names no effect. In a list with [ ], put { } around an effect that has several keys.")
        return None
    [verb] = verbs
    if foreign := [key for key in keys if key not in (verb, *ANY_EFFECTS_KEYS, *OWN_KEYS.get(verb, ()))]:
        source.faults.add(f"`{verb}` takes no `{foreign[0]}`.")
    fields = Fields(typed, source.faults, source.book)
    before, do = len(source.faults), partial(read_do, source)
    own = _own_part(source, fields, verb)
    if len(source.faults) > before and not any(own.values()):
        return None
    return Effect(
        verb,
        **own,
        when=fields.read("when", expression, ""),
        times=fields.read("times", expression, ""),
        name=folded(fields.name("name")),
        do=fields.read("do", do, (), needed=verb in ("do", "pick", "each") or (verb == "if" and "else" not in fields)),
        otherwise=fields.read("else", do, ()),
    )


def _own_part(source: Source, fields: Fields, verb: Verb) -> dict[str, Any]:
    if verb in NAMING:
        amount = fields.read(AMOUNT_KEYS.get(verb, "count"), expression, "")
        what = fields.read(verb, _named_thing, "", needed=True)
        return {"what": what, "amount": amount, "reroll": fields.read("reroll", _rolls, "")} if what else {}
    if verb == "change":
        return {"change": fields.read(verb, partial(_changes, source), {}, needed=True)}
    if verb == "choose":
        return {"options": fields.read(verb, partial(_options, source), {}, needed=True)}
    if verb in BARE and not fields.read(verb, lambda typed: flag(single(typed)), True):
        raise Refusal(f"`{verb}` is a bare word. Leave it out, or give it a `when`.")
    return {} if verb in (*BARE, "do") else {"amount": fields.read(verb, expression, "", needed=True)}


def _named_thing(typed: object) -> str:
    if isinstance(typed, Mapping):
        raise Refusal('expected a name here. One with a colon needs quotes around it, as in "skill:".')
    return name_of(typed)


def _rolls(typed: object) -> str:
    rolls = map(one_roll, typed if isinstance(typed, list) else single(typed).split(","))
    return clean_name(", ".join(rolls), "A list of rolls")


def _changes(source: Source, typed: object) -> dict[str, str]:
    def change(name: str, amount: object) -> tuple[str, str]:
        if not (text := expression(amount)):
            raise Refusal("say by how much it changes. In YAML, an expression with a comma needs 'quotes' around it.")
        return name, text

    if not (typed and isinstance(typed, Mapping)):
        raise Refusal("expected values with their amounts here, as in {gold: 10}.")
    return dict(source.each_named(typed, change))


def _options(source: Source, typed: object) -> dict[str, tuple[Effect, ...]]:
    if not (typed and isinstance(typed, Mapping)):
        raise Refusal("expected the options here, each a label with its effects.")
    return dict(source.each_named(typed, lambda label, do: (label, read_do(source, do))))
