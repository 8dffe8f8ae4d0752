"""A battle report, asked key by key from what the game declares."""

from collections.abc import Sequence
from typing import Any

from cli.guided import prompts
from cli.guided.postgame import guided_postgame
from cli.terminal.options import Session
from cli.terminal.outcomes import report
from cli.terminal.remedies import worded
from cli.terminal.show import say
from ledger import Refusal
from ledger.decide.offers import Field, Fixture, Lineup
from ledger.rules import Names
from ledger.state import State, Unit, Warband
from ledger.words.text import aside, listing
from projections.narrator import pairing


def guided_battle(session: Session) -> None:
    campaign = session.campaign
    state = campaign.timeline.state
    try:
        campaign.allowed.must_be_open()
        table = _table(session, state)
        sides = [state.warbands[id] for id in table.sides] if table else _sides(session, state)
        lineup = campaign.allowed.lineup(sides, round=table.round if table else None)
        data: dict[str, Any] = _Side(lineup).record(lineup.battle_fields, {}) | {"sides": {}}
        data |= _heading(lineup) | _result(lineup)
        askers = _who_fought(lineup)
        while True:
            for side, asker in zip(sides, askers, strict=True):
                say(side.name, bold=True)
                told = data["sides"].get(side.id, {"absent": asker.absent})
                data["sides"][side.id] = asker.record(lineup.side_fields, told)
            try:
                outcome = campaign.battle(Names(state).exact_report(data), **session.writing)
                break
            except Refusal as refusal:
                say(worded(refusal), fg="red")
                if not prompts.confirm("Go through the sides again to change it?", True):
                    raise Refusal("The report was not recorded.") from None
    except (KeyboardInterrupt, EOFError):
        raise Refusal("Stopped. The report was not recorded.") from None
    say()
    report(session.campaign, outcome, next_steps=False)
    if outcome.written:
        guided_postgame(session, [side.id for side in sides], ask_first=True)


def _heading(lineup: Lineup) -> dict[str, Any]:
    """What the draw has not settled."""
    state, table, heading = lineup.state, lineup.table, dict[str, Any]()
    if table:
        say(aside(f"Round {table.round}, table {table.number}", table.scenario))
        heading["round"] = table.round
    if not (table and table.scenario):
        heading["scenario"] = prompts.name("Scenario (Enter for none):", state.rulebook.scenarios, optional=True)
    if not table and (state.rounds or state.draws or not any(battle.report for battle in state.battles.values())):
        heading["round"] = prompts.optional_number("Round, if the club counts them")
    return heading


def _result(lineup: Lineup) -> dict[str, Any]:
    teams: list[list[Warband]] = []
    alone = list(lineup.sides)
    while lineup.asks_teams and alone[1:] and prompts.confirm(f"Were any {'others ' if teams else ''}allies?"):
        team = prompts.tick("Tick one team:", [(side.name, side) for side in alone])
        if 1 < len(team) < len(lineup.sides):
            teams.append(team)
            alone = [side for side in alone if side not in team]
        else:
            say("A team has two or more sides, and an enemy.", fg="red")
    lineup.teams = [[side.id for side in team] for team in teams]
    for line in lineup.underdogs():
        say(line)
    if not lineup.asks_winner:
        return {}
    camps = [(listing(side.name for side in camp), camp[0].id) for camp in (*teams, *([side] for side in alone))]
    return {"teams": lineup.teams, "winner": prompts.choose("Who won?", [*camps, ("A draw", "draw")])}


def _sides(session: Session, state: State) -> list[Warband]:
    words = state.rulebook.words
    active = [warband for warband in state.warbands.values() if warband.status == "active"]
    free = [warband for warband in active if session.campaign.allowed.may_fight(warband) or session.force]
    if busy := [warband.name for warband in active if warband.tasks and warband not in free]:
        say(f"{listing(busy)} must finish their open questions first: warledger postgame")
    sides = _mustered(session, state, free) or (free if len(free) == 2 else [])
    if not sides and len(free) < 2:
        raise Refusal(f"A {words.battle} needs two {words.warbands} that are ready to fight.")
    while len(sides) < 2:
        sides = prompts.tick(f"Which {words.warbands} fought? Two or more.", [(side.name, side) for side in free])
    say(" against ".join(side.name for side in sides), bold=True)
    return sides


def _mustered(session: Session, state: State, free: list[Warband]) -> list[Warband]:
    """The sides of the muster that is being reported, if one is. It is not asked where no other battle could be."""
    lineup = session.campaign.allowed.lineup
    called = {id: [state.warbands[side] for side in b.warbands] for id, b in state.battles.items() if not b.report}
    ready = {id: sides for id, sides in called.items() if session.force or not lineup(sides).held_up()}
    for id, sides in ready.items():
        sole = len(ready) == 1 and (len(free) < 2 or set(free) == set(sides))
        if sole or prompts.confirm(f"Is this {id}, {listing(side.name for side in sides)}?", True):
            return sides
    return []


def _table(session: Session, state: State) -> Fixture | None:
    """One that is still to play, and whose sides are ready, if that is what is being reported."""
    allowed, ready = session.campaign.allowed, list[tuple[str, Fixture | None]]()
    for table in allowed.open_tables:
        sides = [state.warbands[id] for id in table.sides]
        if session.force or not allowed.lineup(sides).held_up():
            ready.append((f"Round {table.round}: {pairing([side.name for side in sides])}", table))
    return prompts.choose("Which table?", [*ready, ("None of these", None)]) if ready else None


def _who_fought(lineup: Lineup) -> list["_Side"]:
    absent: list[Unit] = []
    if not prompts.confirm(f"Did every ready {lineup.state.rulebook.words.unit} take part?", True):
        for side in lineup.sides:
            absent += prompts.tick(f"Who of {side.name} stayed at home?", [(u.name, u) for u in lineup.own(side)])
    return [_Side(lineup, side, absent) for side in lineup.sides]


class _Side:
    def __init__(self, lineup: Lineup, side: Warband | None = None, absent: Sequence[Unit] = ()) -> None:
        own, enemies = (lineup.own(side), lineup.enemies(side)) if side else ([], [])
        self.lineup, self.side, self.state = lineup, side, lineup.state
        self.absent = [unit.id for unit in own if unit in absent]
        self.own, self.enemies = ([unit for unit in units if unit not in absent] for units in (own, enemies))

    def record(self, fields: Sequence[Field], told: dict[str, Any]) -> dict[str, Any]:
        """The keys that most reports use are asked in turn, and the rest are on a menu."""
        rest = Lineup.rare(fields)
        for field in fields:
            if field not in rest:
                told[field.name] = self.value(field, bearers=self.bearers(field, fields, told))
        while rest:
            menu: list[tuple[str, Field | None]] = [("Nothing more", None)]
            menu += [(aside(field.about.label, "entered" if told.get(field.name) else ""), field) for field in rest]
            if not (picked := prompts.choose("Anything else to report?", menu)):
                break
            told[picked.name] = True if picked.kind == "flag" and not told.get(picked.name) else self.value(picked)
        return told

    def bearers(self, gear: Field, fields: Sequence[Field], told: dict[str, Any]) -> list[Unit]:
        named = {told.get(field.name) for field in fields if field.carries == gear}
        return [unit for unit in self.own if unit.id in named]

    def value(self, field: Field, label: str = "", bearers: Sequence[Unit] = ()) -> Any:
        label, about = label or field.about.label, field.about
        if why := Lineup.why_empty(field, self.own):
            say(f"{label}: {why}")
            return None
        unstated = "Nobody" if field.kind in ("own", "enemy") else "Not stated"
        nothing: list[tuple[str, str | None]] = [] if field.required else [(unstated, None)]
        match field.kind:
            case "number":
                return prompts.number(f"{label}:", None if field.required else about.floor, about.floor, about.cap)
            case "flag":
                return prompts.confirm(f"{label}?")
            case "choice" | "gear":
                options = field.options or Lineup.gear(field, bearers or self.own)
                return prompts.choose(f"{label}:", [*nothing, *((word, word) for word in options)]) if options else None
            case "own" | "enemy" | "type":
                hired = self.lineup.hirelings(field, self.side) if self.side else {}
                choices = [*self.units(field), *nothing, *((aside(name, hint), name) for name, hint in hired.items())]
                return prompts.choose(f"{label}:", choices) if choices else None
            case "record":
                return self.record(field.parts, {})
            case "map":
                part, ids = field.parts[0], prompts.tick(f"{label}:", self.units(field))
                asked = "by whom" if part.kind == "enemy" else label.lower()
                return {id: self.of_models(part, self.state.units[id], asked) for id in ids}
            case "list" if field.parts[0].kind in ("own", "enemy") and not about.repeats:
                return prompts.tick(f"{label}:", self.units(field.parts[0]))
            case "list":
                listed = [self.value(field.parts[0])] if prompts.confirm(f"{label}: add one?", True) else []
                while listed and prompts.confirm(f"{label}: add another?"):
                    listed.append(self.value(field.parts[0]))
                return listed
        return prompts.name(f"{label}:", optional=not field.required)

    def of_models(self, part: Field, unit: Unit, asked: str) -> Any:
        if not (part.about.by_model and unit.count > 1):
            return self.value(part, f"{unit.name}, {asked}")
        count = prompts.number(f"How many of the {unit.count} {unit.name}?", 1, 1, unit.count)
        return [self.value(part, f"{unit.name} no. {number}, {asked}") for number in range(1, count + 1)]

    def units(self, field: Field) -> list[tuple[str, str]]:
        units = self.enemies if field.kind == "enemy" else Lineup.fitting(field, self.own)
        units = [] if field.kind == "type" else units
        several = len({unit.warband for unit in units}) > 1
        return [(aside(unit.name, self.state.name_of(unit.warband) if several else ""), unit.id) for unit in units]
