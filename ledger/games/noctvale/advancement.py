"""Step 8: advancement, bought with experience."""

from collections.abc import Mapping

from ledger import effects
from ledger.errors import Refusal, Remedy
from ledger.events import UnitChanged
from ledger.game import Action, Parameter
from ledger.games.noctvale import book
from ledger.games.noctvale.recruiting import ancestry_values, caster_faults
from ledger.rulebook import ConditionRule, Value
from ledger.rules.names import pick_word
from ledger.rules.values import shown_values
from ledger.state import Holder, State, Unit
from ledger.step import Step
from ledger.words.text import clean_name

_FEATS = ("feat", "outside-feat")
_COMPANION = "{} is a Companion, and does not advance."


def price(state: State, unit: Unit, what: str) -> int:
    surcharge = state.number(book.VAMPIRE_SURCHARGE) if unit.tagged(book.VAMPIRE) else 0
    return state.number(book.ADVANCE_PRICES[what]) + surcharge


def needs_lowering(state: State, unit: Unit, value: Value) -> bool:
    return unit[value] + 1 > ancestry_values(state, unit.type)[value.name] + state.number(book.FREE_RAISES)


def affordable(state: State, unit: Holder) -> list[str]:
    """What the fighter can buy now. A feat's name goes after the colon."""
    if not (isinstance(unit, Unit) and book.is_fighter(unit)):
        return []
    most = state.number(book.MAX_ATTRIBUTE)
    legal = [name for name in book.ATTRIBUTES if unit.values.get(name, most) < most]
    if not unit.tagged(book.CASTER) and not any(caster_faults(state, unit)):
        legal.append(book.CASTER)
    within_reach = [what for what in (*legal, *_FEATS) if price(state, unit, what) <= unit[book.XP]]
    return [f"{what}:" if what in _FEATS else what for what in within_reach]


def price_tag(state: State, unit: Holder, suggestion: str) -> str:
    assert isinstance(unit, Unit)
    cost = f"{price(state, unit, suggestion.removesuffix(':'))} XP"
    if not (value := book.ATTRIBUTES.get(suggestion)):
        return cost
    drop = ", and another attribute drops by 1" if needs_lowering(state, unit, value) else ""
    return f"{cost}: {value.label} {unit[value]} → {unit[value] + 1}{drop}"


def _in_words(suggestion: str) -> str:
    value = book.ATTRIBUTES.get(suggestion)
    return value.label if value else suggestion.removesuffix(":").replace("-", " ").capitalize()


def _out_of_reach(state: State, unit: Holder) -> str:
    assert isinstance(unit, Unit)
    if not book.is_fighter(unit):
        return _COMPANION.format(unit.name)
    cheapest = min(price(state, unit, what) for what in book.ADVANCE_PRICES)
    return f"{unit.name} has {unit[book.XP]} XP, and can afford no advance. They cost {cheapest} XP or more."


def lowerable(state: State, unit: Holder) -> list[str]:
    """A passing loss of Sa counts, so that no roster shows an attribute below 1."""
    shown = shown_values(state, unit)
    return [name for name in book.ATTRIBUTES if isinstance(now := shown.get(name), int) and now > 1]


def advance(step: Step, unit: Unit, args: Mapping[str, str]) -> None:
    typed, _, name = args["what"].partition(":")
    with step.at_field("what"):
        what = pick_word(typed, book.ADVANCE_PRICES, "advance")
        if what in _FEATS and not name.strip():
            raise Refusal("Give the name of the feat.", Remedy("spelling", f"{what}:NAME"))
        if what not in _FEATS and name.strip():
            raise Refusal("Only a feat has a name.", Remedy("spelling", what))
    value = book.ATTRIBUTES.get(what)
    if "lower" in args and not (value and needs_lowering(step.state, unit, value)):
        raise Refusal(
            f"This advance lowers none of {unit.name}'s attributes, so name none to drop.", Remedy("at", "lower")
        )
    if not book.is_fighter(unit):
        step.breach("companion", unit, _COMPANION.format(unit.name))
    if value:
        _spend(step, unit, what, f"+1 {value.label}")
        _raise(step, unit, value, args.get("lower", ""))
    elif what == book.CASTER:
        _spend(step, unit, what, "becoming a Caster")
        _become_caster(step, unit)
    else:
        feat = ConditionRule(clean_name(name), what)
        _spend(step, unit, what, f"the {what.replace('-', ' ')} {feat.name}")
        with step.at_field("what"):
            _learn(step, unit, feat)


def _spend(step: Step, unit: Unit, what: str, wording: str) -> None:
    cost = price(step.state, unit, what)
    if cost > max(unit[book.XP], 0):
        text = f"{unit.name} cannot afford {wording}: it costs {cost} XP, of {unit[book.XP]} banked."
        step.breach("bound:xp", unit, text)
    vampire = ", at a vampire's price" if unit.tagged(book.VAMPIRE) else ""
    effects.change(step, unit, book.XP, -cost, f"spent on {wording}{vampire}")


def _raise(step: Step, unit: Unit, value: Value, lower: str) -> None:
    state = step.state
    if value.name not in unit.values:
        raise Refusal(f"{unit.name} has no {value.label} to raise.")
    if unit[value] >= (most := state.number(book.MAX_ATTRIBUTE)):
        step.breach("raise", unit, f"A raise stops at {most}, and {unit.name} has {value.label} {unit[value]}.")
    elif not lower and needs_lowering(state, unit, value):
        born = ancestry_values(state, unit.type)[value.name]
        text = f"{value.label} {unit[value] + 1} is so far above the {born} of {unit.name}'s ancestry"
        text += " that another attribute must drop by 1. Say which."
        step.breach("lower", unit, text, remedies=[Remedy("field", "lower")])
    effects.change(step, unit, value, 1, "advance")
    if lower:
        with step.at_field("lower"):
            _lower(step, unit, book.ATTRIBUTES[pick_word(lower, book.ATTRIBUTES, "attribute")], value)


def _lower(step: Step, unit: Unit, value: Value, raised: Value) -> None:
    if value is raised:
        raise Refusal(f"Lower another attribute than {raised.label}, the one that is raised.")
    if value.name not in unit.values:
        raise Refusal(f"{unit.name} has no {value.label} to lower.")
    if value.name not in lowerable(step.state, unit):
        step.breach(f"bound:{value.name}", unit, f"{unit.name}'s {value.label} cannot go below 1. Lower another.")
    effects.change(step, unit, value, -1, f"lowered to raise {raised.label}")


def _become_caster(step: Step, unit: Unit) -> None:
    if unit.tagged(book.CASTER):
        raise Refusal(f"{unit.name} is a Caster already.")
    for rule, text in caster_faults(step.state, unit):
        step.breach(rule, unit, text)
    step.emit(UnitChanged(tags=(*unit.tags, book.CASTER), subject=unit.id, why="advance"))


def _learn(step: Step, unit: Unit, feat: ConditionRule) -> None:
    if any(held.kind in _FEATS and held.name.casefold() == feat.name.casefold() for held in unit.conditions):
        step.breach("feat", unit, f"{unit.name} has the feat {feat.name} already.")
    effects.gain_condition(step, unit, feat, "advance")


_WHAT = Parameter("what", "The advance", suggest=affordable, hint=price_tag, words=_in_words, lacking=_out_of_reach)
_DROPS = "The attribute that drops by 1, if the raise goes too far above the ancestry"
_LOWER = Parameter("lower", _DROPS, option=True, required=False, suggest=lowerable, words=_in_words)
ACTION = Action(
    "advance", "Buy an advance", "Spend experience on an advance.", "unit", advance, (_WHAT, _LOWER), trading=True
)
