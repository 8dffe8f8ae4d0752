"""Who has faction rules, and the provinces of Mercenaries."""

from ledger import effects
from ledger.commands import Recruit
from ledger.game import Hire
from ledger.games.wyrdcry.book import faction_called
from ledger.games.wyrdcry.one import book
from ledger.rulebook import ConditionRule, Faction, Row
from ledger.rules.names import keyword, pick
from ledger.rules.questions import Option
from ledger.rules.wording import changes_in_words
from ledger.state import Holder, State, Unit, Warband
from ledger.step import Step
from ledger.words.text import clean_name, joined, listing

MERCENARIES = "mercenaries"
PROVINCES = 2
# With rules of their own, so they can be founded before a catalogue is loaded.
_KNOWN = (MERCENARIES, "witch-hunters", "sisters-of-sigmar", "possessed", "undead", "elf-rangers")


def offered(state: State) -> list[Faction]:
    """Of a catalogue's, those that have somebody to recruit."""
    manned = {kind.faction for kind in state.unit_types.values() if book.HIRED not in kind.tags}
    return [faction for faction in state.factions.values() if faction.key in manned] or [*map(faction_called, _KNOWN)]


def faction_named(state: State, typed: str) -> Faction:
    known = {key: faction_called(key) for key in _KNOWN} | state.factions
    if not state.factions and keyword(typed) not in map(keyword, known):
        return Faction(clean_name(typed), clean_name(typed))
    return pick(typed, known.values(), "faction", lambda faction: [faction.key, faction.name])


def is_of(warband: Warband, faction: str) -> bool:
    return keyword(warband.faction) == keyword(faction)


def ruling(state: State, holder: Holder) -> Faction | None:
    """The faction whose rules and lists bind it. A unit without a type has none."""
    key = state.warband_of(holder).faction
    if not key or (isinstance(holder, Unit) and not holder.type):
        return None
    listed = (
        faction for faction in state.factions.values() if keyword(key) in map(keyword, (faction.key, faction.name))
    )
    return state.factions.get(key) or next(listed, None) or faction_called(key)


def has_type(state: State, unit: Unit, *names: str) -> bool:
    """A type goes by its id or its name."""
    kind = state.listed_type(unit)
    return not {keyword(unit.type), keyword(kind.name if kind else unit.type)}.isdisjoint(map(keyword, names))


def is_a(state: State, unit: Unit, *names: str) -> bool:
    """For a rule of the type's that comes with its faction."""
    return bool(state.warband_of(unit).faction) and has_type(state, unit, *names)


def provinces(state: State, warband: Warband) -> list[Row]:
    return [row for row in state.tables["province"].rows if warband.has(row.name)]


def province(state: State, warband: Warband, then: str) -> list[Row]:
    return [row for row in provinces(state, warband) if row.then == then]


def founded(step: Step, warband: Warband) -> None:
    if is_of(warband, MERCENARIES) and not provinces(step.state, warband):
        step.open("province", warband)


def _effect(state: State, row: Row) -> str:
    changes = joined(listing(row.options), changes_in_words(state, row.change), between=": ")
    return joined(changes, f"Income {row.amount:+d}" if row.amount else "", row.text)


def choose_provinces(step: Step) -> None:
    state, warband = step.state, step.warband
    options = [Option(row.name, row.name, _effect(state, row)) for row in state.tables["province"].rows]
    options = [option for option in options if not warband.has(option.value)]
    prompt, count = f"Which two provinces do {warband.name} come from?", min(PROVINCES, len(options))
    chosen = step.choose(prompt, options, many=True, between=(count, count)).split(",")
    for name in (option.value for option in options if option.value in chosen or chosen == ["all"]):
        effects.gain_condition(step, warband, ConditionRule(name, "province", "warband", permanent=True))


def as_hired(state: State, warband: Warband, recruit: Recruit, hire: Hire) -> Hire:
    kind = hire.kind
    if kind and hire.price and "youngblood" in map(keyword, (kind.key, kind.name)):
        return hire._replace(price=-(-hire.price // 2)) if province(state, warband, "desperate") else hire
    return hire


def train(step: Step, unit: Unit, recruit: Recruit) -> None:
    for row in provinces(step.state, step.state.warband_of(unit)) if unit.type else ():
        if not row.options or has_type(step.state, unit, *row.options):
            effects.adjust(step, unit, row.change, row.name)


def training(step: Step) -> None:
    unit = step.unit
    choice = step.choose(f"{unit.name} is a Champion. Which improves by 1?", ("fight", "shoot"))
    effects.adjust(step, unit, {choice: 1}, "a Champion's training")
