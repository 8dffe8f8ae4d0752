"""Step 8: advancement, bought with experience."""

from collections.abc import Iterator, Mapping

from ledger import effects
from ledger.errors import Refusal, Remedy
from ledger.events import UnitChanged
from ledger.game import Action, Parameter
from ledger.games.noctvale import book, feats
from ledger.games.noctvale.lists import creed_of, is_skeleton, shipped
from ledger.games.noctvale.recruiting import ancestry_values, caster_faults
from ledger.rulebook import ConditionRule, Value
from ledger.rules.names import pick_word
from ledger.rules.values import shown_values
from ledger.state import Holder, State, Unit
from ledger.step import Step
from ledger.words.text import clean_name, joined

_FEATS = book.FEAT_KINDS


def _never_advances(state: State, unit: Unit) -> str:
    """The reason, if so."""
    what = "Skeleton" if is_skeleton(state, unit) else "" if book.is_fighter(unit) else "Companion"
    return what and f"{unit.name} is a {what}, and does not advance."


def price(state: State, unit: Unit, what: str) -> int:
    surcharge = state.number(book.VAMPIRE_SURCHARGE) if unit.tagged(book.VAMPIRE) else 0
    return state.number(book.ADVANCE_PRICES[what]) + surcharge


def needs_lowering(state: State, unit: Unit, value: Value) -> bool:
    return unit[value] + 1 > ancestry_values(state, unit.type)[value.name] + state.number(book.FREE_RAISES)


def affordable(state: State, unit: Holder) -> list[str]:
    """What the fighter can buy now. A feat's name goes after the colon, and without lists is left to the player."""
    if not isinstance(unit, Unit) or _never_advances(state, unit):
        return []
    most = state.number(book.MAX_ATTRIBUTE)
    legal = [name for name in book.ATTRIBUTES if unit.values.get(name, most) < most]
    if not unit.tagged(book.CASTER) and not any(caster_faults(state, unit)):
        legal.append(book.CASTER)
    within_reach = [what for what in (*legal, *_FEATS) if price(state, unit, what) <= unit[book.XP]]
    return [spelt for what in within_reach for spelt in _spellings(state, unit, what)]


def _spellings(state: State, unit: Unit, what: str) -> Iterator[str]:
    if what not in _FEATS:
        yield what
    else:
        creed = creed_of(state, unit)
        yield from (f"{what}:{name}" for name in (feats.open_feats(creed, unit, what) if creed else [""]))


def _spells(state: State, unit: Holder) -> tuple[str, ...]:
    creed = creed_of(state, unit)
    return creed.domain.spells if creed and book.CASTER in affordable(state, unit) else ()


def _marks(state: State, unit: Holder) -> list[str]:
    if not (isinstance(unit, Unit) and creed_of(state, unit)):
        return []
    marking = any(feats.gift(what.partition(":")[2]).marks for what in affordable(state, unit))
    return [mark for mark in shipped().marks if marking and not feats.knows(unit, mark)]


def price_tag(state: State, unit: Holder, suggestion: str) -> str:
    assert isinstance(unit, Unit)
    what, _, name = suggestion.partition(":")
    cost = f"{price(state, unit, what)} XP"
    if not (value := book.ATTRIBUTES.get(what)):
        return joined(cost, name and feats.hint(state, name), between=": ")
    drop = ", and another attribute drops by 1" if needs_lowering(state, unit, value) else ""
    return f"{cost}: {value.label} {unit[value]} → {unit[value] + 1}{drop}"


def _in_words(suggestion: str) -> str:
    what, _, name = suggestion.partition(":")
    value = book.ATTRIBUTES.get(what)
    return value.label if value else joined(what.replace("-", " ").capitalize(), name, between=": ")


def _out_of_reach(state: State, unit: Holder) -> str:
    assert isinstance(unit, Unit)
    if reason := _never_advances(state, unit):
        return reason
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
    if reason := _never_advances(step.state, unit):
        step.breach("companion", unit, reason)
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
    _take_picks(step, unit, what, name, args)


def _take_picks(step: Step, unit: Unit, what: str, feat: str, args: Mapping[str, str]) -> None:
    """With lists, a new Caster has a spell, and a feat may bring a mark."""
    creed = creed_of(step.state, unit)
    for kind, due in {book.SPELL: what == book.CASTER, book.MARK: feats.gift(feat).marks}.items():
        with step.at_field(kind):
            if not (creed and due):
                if kind in args:
                    raise Refusal(f"This advance brings {unit.name} no {kind}, so name none.")
            elif kind not in args:
                step.warnings.append(f"{unit.name} could have picked a {kind}. Unused picks are lost.")
            elif kind == book.SPELL:
                feats.learn_spell(step, creed, unit, args[kind], "advance")
            else:
                feats.take_mark(step, unit, args[kind], "advance")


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
    if creed := creed_of(step.state, unit):
        feats.learn_feat(step, creed, unit, feat.name, feat.kind, "advance")
        return
    if any(held.kind in _FEATS and held.name.casefold() == feat.name.casefold() for held in unit.conditions):
        step.breach("feat", unit, f"{unit.name} has the feat {feat.name} already.")
    effects.gain_condition(step, unit, feat, "advance")


_WHAT = Parameter("what", "The advance", suggest=affordable, hint=price_tag, words=_in_words, lacking=_out_of_reach)
_DROPS = "The attribute that drops by 1, if the raise goes too far above the ancestry"
_LOWER = Parameter("lower", _DROPS, option=True, required=False, suggest=lowerable, words=_in_words)
_SPELL = Parameter(book.SPELL, "The spell of a new Caster", option=True, required=False, suggest=_spells, rare=True)
_MARK = Parameter(book.MARK, "The mark that Wild Aspect brings", option=True, required=False, suggest=_marks, rare=True)
_PARAMETERS = (_WHAT, _LOWER, _SPELL, _MARK)
ACTION = Action(
    "advance", "Buy an advance", "Spend experience on an advance.", "unit", advance, _PARAMETERS, trading=True
)
