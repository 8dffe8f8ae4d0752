"""What a recruit of a retinue with lists may pick, and what that makes of its price."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger import effects
from ledger.commands import Recruit
from ledger.errors import Remedy
from ledger.game import Hire, Pick
from ledger.games.noctvale import book, feats, recruiting
from ledger.games.noctvale.lists import Creed, Training, creeds, shipped
from ledger.rules.names import pick_word
from ledger.rules.questions import Option
from ledger.state import State, Unit, Warband
from ledger.step import Step
from ledger.words.text import counted, listing, upper_first

BOOST = "boost"
NAMES = (BOOST, book.FEAT, book.SPELL, book.MARK)
_WHY = "picked on joining"


def _training(role: str) -> Training:
    return shipped().roles.get(role, Training())


def _due(creed: Creed, role: str, kind: str, caster: bool, recruit: Recruit) -> Counter[str]:
    """How many picks of each kind come with the price."""
    if role == book.COMPANION:
        return Counter()
    due = Counter(_training(role).picks)
    due[book.MARK] = creed.tradition.marks + sum(feats.gift(name).marks for name in recruit.picks.get(book.FEAT, ()))
    if not caster:
        del due[book.SPELL]
    if kind == book.SKELETON:
        del due[book.FEAT]
    return due


def _most(creed: Creed, due: Counter[str], name: str) -> int:
    return due[name] + (len(creed.tradition.extra_spells) if name == book.SPELL and due[name] else 0)


def picks(state: State, warband: Warband, draft: Recruit) -> Iterator[Pick]:
    creed = creeds()[warband.faction]
    if not draft.role:
        left = recruiting.places_left(state, warband)
        roles = [Option(role, upper_first(role), f"{count} left") for role, count in left.items() if count]
        yield Pick("role", "Role", roles, required=True)
    elif not draft.type:  # asked even of a fighter, since a cheap ancestry may be all that the purse allows
        label = "Companion" if draft.role == book.COMPANION else "Ancestry"
        yield Pick("type", label, list(recruiting.types_for(state, draft.role)), required=True)
    else:
        caster = book.CASTER in draft.tag or draft.role in creed.archetype.born_casters
        if not caster and draft.role in creed.archetype.casters:
            yield Pick("tag", "Magic", [Option(book.CASTER, "Caster")])
        due = _due(creed, draft.role, draft.type, caster, draft)
        for name in NAMES:
            taken = len(draft.picks.get(name, ()))
            if (count := _most(creed, due, name) - taken) > 0:
                required = name == book.MARK and taken < creed.tradition.marks
                yield Pick(name, upper_first(name), _options(state, creed, draft.role, name), count, required)


def _options(state: State, creed: Creed, role: str, name: str) -> list[Option]:
    if name == BOOST:
        return [Option(boost, f"{book.ATTRIBUTES[boost].label} +1") for boost in _training(role).boosts]
    names = {book.FEAT: creed.feats, book.SPELL: creed.domain.spells, book.MARK: tuple(shipped().marks)}[name]
    return [Option(each, each, feats.hint(state, each)) for each in names]


def as_hired(state: State, warband: Warband, recruit: Recruit, hire: Hire) -> Hire:
    creed, (role, kind, price) = creeds()[warband.faction], hire
    if role.name == book.COMPANION or kind is None or price is None:
        return hire
    tags, tradition = kind.tags, creed.tradition
    if role.name in creed.archetype.born_casters:
        tags += (book.CASTER,)
    elif book.CASTER in recruit.tag and book.CASTER not in tags:
        price += state.number(book.CASTER_COST)
    if tradition.touches(role.name, (*tags, *recruit.tag)):
        tags, price = tags + tradition.tags, price + tradition.cost
    extra_spells = len(recruit.picks.get(book.SPELL, ())) - _training(role.name).picks.get(book.SPELL, 0)
    price += sum(tradition.extra_spells[: max(0, extra_spells)])
    price += sum(feats.gift(name).cost for name in recruit.picks.get(book.FEAT, ()))
    return Hire(role, replace(kind, tags=tags, values=recruiting.type_values(state, kind)), max(0, price))


def picked(step: Step, unit: Unit, recruit: Recruit) -> None:
    creed = creeds()[step.state.warband_of(unit).faction]
    _count(step, creed, unit, recruit)
    with step.at_field(BOOST):
        _boost(step, unit, recruit.picks.get(BOOST, ()))
    with step.at_field(book.FEAT):
        if free := creed.archetype.free_feats.get(unit.role):
            feats.gain(step, unit, free, book.FEAT, "comes with the role")
        for name in recruit.picks.get(book.FEAT, ()):
            feats.learn_feat(step, creed, unit, name, book.FEAT, _WHY)
    with step.at_field(book.SPELL):
        for name in recruit.picks.get(book.SPELL, ()):
            feats.learn_spell(step, creed, unit, name, _WHY)
    with step.at_field(book.MARK):
        for name in recruit.picks.get(book.MARK, ()):
            feats.take_mark(step, unit, name, _WHY)


def _count(step: Step, creed: Creed, unit: Unit, recruit: Recruit) -> None:
    due = _due(creed, unit.role, unit.type, unit.tagged(book.CASTER), recruit)
    taken = Counter({name: len(names) for name, names in recruit.picks.items()})
    for name, count in taken.items():
        if count > (most := _most(creed, due, name)):
            text = f"{unit.name} may pick {counted(most, name)}, not {count}."
            text = text if most else f"{unit.name} has no {name} to pick."
            step.breach(f"picks:{name}", unit, text, count - most, [Remedy("at", name)])
    if taken[book.MARK] < min(due[book.MARK], creed.tradition.marks):
        text = f"Each of the {creed.names[1]} bears a mark. Give {unit.name} one: {listing(shipped().marks, 'or')}."
        step.breach("unmarked", unit, text, remedies=[Remedy("field", book.MARK)])
    if unused := due - taken:
        lost = listing(counted(count, name) for name, count in unused.items())
        step.warnings.append(f"{unit.name} could have picked {lost} more. Unused picks are lost.")


def _boost(step: Step, unit: Unit, typed: Sequence[str]) -> None:
    boosts, allowed = [pick_word(name, book.ATTRIBUTES, "attribute") for name in typed], _training(unit.role).boosts
    if len(set(boosts)) < len(boosts):
        step.breach("boosts", unit, f"{unit.name}'s boosts must go to different attributes.")
    for name in boosts:
        if allowed and name not in allowed:
            labels = listing((book.ATTRIBUTES[each].label for each in allowed), "or")
            step.breach(f"boost:{name}", unit, f"{unit.name} can boost {labels}, not {book.ATTRIBUTES[name].label}.")
        effects.adjust(step, unit, {name: 1}, BOOST)
