"""The feats, spells and marks of a retinue with lists, whether picked for a recruit or bought with experience."""

from collections.abc import Iterable, Iterator
from functools import cache

from ledger import effects
from ledger.errors import near_miss
from ledger.games.noctvale import book
from ledger.games.noctvale.lists import Creed, Gift, shipped
from ledger.rulebook import ConditionRule
from ledger.rules.names import keyword, pick_word
from ledger.rules.wording import changes_in_words
from ledger.state import State, Unit
from ledger.step import Step
from ledger.words.text import counted, joined

_KINDS = (*book.FEAT_KINDS, book.SPELL, book.MARK)
_PLAIN = Gift()


@cache
def _every_feat() -> tuple[str, ...]:
    lists = shipped()
    own = [*(each.feats for each in lists.archetypes.values()), *(each.feats for each in lists.domains.values())]
    return *lists.proficiencies, *lists.common_feats, *(name for names in own for name in names)


@cache
def _gifts() -> dict[str, Gift]:
    return {keyword(name): gift for name, gift in (shipped().feats | shipped().marks).items()}


def gift(name: str) -> Gift:
    return _gifts().get(keyword(name), _PLAIN)


def gifts(state: State, unit: Unit) -> list[Gift]:
    """Without lists a feat is only a name."""
    return [gift(held.name) for held in unit.conditions if held.kind in _KINDS and state.warband_of(unit).lists]


def knows(unit: Unit, name: str) -> bool:
    return any(held.kind in _KINDS and keyword(held.name) == keyword(name) for held in unit.conditions)


def hint(state: State, name: str) -> str:
    does = gift(name)
    extras = ((does.marks, "mark"), (does.companions, "Companion"), (does.weapon_slots, "weapon slot"))
    return joined(changes_in_words(state, does.change), *(f"+{counted(n, what)}" for n, what in extras if n))


def on_offer(creed: Creed, kind: str) -> tuple[str, ...]:
    if kind == book.FEAT:
        return creed.feats
    return tuple(name for name in _every_feat() if name not in (*creed.feats, *shipped().proficiencies))


def open_feats(creed: Creed, unit: Unit, kind: str) -> list[str]:
    return [name for name in on_offer(creed, kind) if not any(_faults(unit, name))]


def _faults(unit: Unit, name: str) -> Iterator[str]:
    if knows(unit, name) and not gift(name).repeats:
        yield f"{unit.name} has {name} already."
    if gift(name).casters_only and not unit.tagged(book.CASTER):
        yield f"{name} is for Casters, and {unit.name} is not one."


def _spelt(typed: str, names: Iterable[str]) -> str:
    wanted = keyword(typed)
    return next((name for name in names if keyword(name) == wanted), "")


def learn_feat(step: Step, creed: Creed, unit: Unit, typed: str, kind: str, why: str) -> None:
    name, offered = _spelt(typed, _every_feat()), on_offer(creed, kind)
    retinue = step.state.name_of(unit.warband)
    if name not in offered:
        text = f"{name} is not among the feats of {retinue}."
        if not name:
            text = f"There is no feat called “{typed}”.{near_miss(typed, offered)}"
        elif name in creed.feats:
            text = f"{name} is among the feats of {retinue}, so it is no outside feat."
        elif kind != book.FEAT:
            text = f"{name} is a proficiency, and those are never outside feats."
        step.breach(f"{kind}:{name or typed}", unit, text)
    gain(step, unit, name or typed, kind, why)


def learn_spell(step: Step, creed: Creed, unit: Unit, typed: str, why: str) -> None:
    if not (name := _spelt(typed, creed.domain.spells)):
        text = f"{step.state.name_of(unit.warband)} have no spell “{typed}”.{near_miss(typed, creed.domain.spells)}"
        step.breach(f"spell:{typed}", unit, text)
    gain(step, unit, name or typed, book.SPELL, why)


def take_mark(step: Step, unit: Unit, typed: str, why: str) -> None:
    gain(step, unit, pick_word(typed, shipped().marks, book.MARK), book.MARK, why)


def gain(step: Step, unit: Unit, name: str, kind: str, why: str) -> None:
    """The condition is only a name, as on a roster sheet, so that an exported retinue imports as it was."""
    for text in _faults(unit, name):
        step.breach(f"{kind}:{name}", unit, text)
    effects.gain_condition(step, unit, ConditionRule(name, kind), why)
    effects.adjust(step, unit, gift(name).change, name)
