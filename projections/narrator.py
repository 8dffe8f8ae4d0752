"""Events and acts in plain words."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, assert_never

from ledger import commands as c
from ledger import events as e
from ledger.log import Act, Timeline, Waiver
from ledger.rulebook import Additions, Catalogue, Derived, Item, Setting, UnitType, Value
from ledger.rules.dice import Dice
from ledger.rules.names import Names
from ledger.rules.values import labels, money
from ledger.rules.wording import call, changes_in_words, choice_in_words, in_words, origin_in_words, topic
from ledger.state import State
from ledger.words import ids
from ledger.words.text import aside, counted, folded, joined, listing, signed, upper_first

Running = dict[tuple[str, str], int]  # stored values, by holder and name

_NAMED_PRICES = 5
_NAMINGS = (e.WarbandFounded, e.UnitRecruited, e.Renamed)
_ENDINGS = {"upheld": "the record stands", "corrected": "corrected", "ruled on": "ruled on"}
LAPSED = "The dispute ends: corrected, since what it was about no longer counts"


def worth_telling(event: e.Event) -> bool:
    return not isinstance(event, e.BOOKKEEPING) and not (isinstance(event, e.ValueChanged) and not event.delta)


def pairing(sides: list[str]) -> str:
    return " against ".join(sides) if sides[1:] else f"{sides[0]} have the bye"


def values_before(timeline: Timeline, first: Act, of: Container[str] = ()) -> Running:
    """The stored values that the acts from `first` on have changed, as they were before. `of` narrows whose."""
    running: Running = {}
    holders = of or timeline.state.holders
    for act in reversed(timeline.acts):
        if act.place < first.place:
            break
        for event in act.events:
            if event.subject in holders and isinstance(event, e.ValueChanged):
                now = timeline.state.holders[event.subject].values[event.value]
                running[event.subject, event.value] = running.get((event.subject, event.value), now) - event.delta
    return running


def _names_replaced(acts: Iterable[Act]) -> dict[int, str]:
    names: dict[str, str] = {}
    replaced = {}
    for event in (event for act in acts for event in act.events):
        if isinstance(event, _NAMINGS):
            replaced[id(event)] = names.get(event.subject, "")
            names[event.subject] = event.name
    return replaced


def _declared(added: Additions) -> Iterator[str]:
    numbers: list[Value | Derived] = [*added.values, *added.derived]
    sections = {
        "value": [number.label for number in numbers],
        "condition": [rule.name for rule in added.conditions],
        "condition kind": list(added.kinds),
        "report key": [key.label for key in added.report],
        "table": [table.label for table in added.tables.values()],
        "step": [step.name for step in added.steps],
        "no more of the step": list(added.dropped),
        "asset": [asset.name for asset in added.assets],
    }
    return (f"{what}{'s' * (len(names) > 1)} {listing(names)}" for what, names in sections.items() if names)


class Narrator:
    """Names things as `state` does (today's by default), and what it lacks as the log first named it.

    With `typed`, the reference to type stands beside the words for a question or a value.
    """

    def __init__(self, timeline: Timeline, state: State | None = None, *, typed: bool = False) -> None:
        self.timeline, self.state, self.typed = timeline, state or timeline.state, typed
        self.words, self.labels = self.state.rulebook.words, labels(self.state)
        self._spelt: dict[str, str] = {}

    @cached_property
    def _ever_named(self) -> dict[str, str]:
        return self.timeline.ever_named

    @cached_property
    def _replaced_names(self) -> dict[int, str]:
        """By the identity of each `Renamed` event, since two of them can be equal."""
        timeline = self.timeline
        found = _names_replaced(timeline.acts)
        for entry in timeline.entries:
            renames = (event for act in entry.acts for event in act.events if isinstance(event, e.Renamed))
            if any(id(event) not in found for event in renames):  # it is no longer in force
                found = _names_replaced(timeline.known_at(entry.number).acts) | found
        return found

    def name(self, id: str) -> str:
        return holder.name if (holder := self.state.holders.get(id)) else id and self._ever_named.get(id, id)

    def ref(self, ref: str) -> str:
        """As people type it."""
        if not (id := ids.subject_of(ref)):
            return ids.plain(ref)
        if id not in self._spelt:
            holder = self.state.holders.get(id)
            self._spelt[id] = call(self.state, holder) if holder else self._call_struck_out(id)
        return ids.with_subject(ref, self._spelt[id])

    def origin(self, id: str) -> str:
        """A battle or an act, within a sentence."""
        return origin_in_words(id)

    def heading(self, id: str) -> str:
        """A battle, at the start of one."""
        return id

    def sentence(self, text: str) -> str:
        """One that the ledger has worded itself: a refusal, a warning, a waiver or a remark."""
        return text

    def waiver(self, waiver: Waiver) -> str:
        return waiver.text

    def cost(self, role: str, amount: int) -> str:
        return f"at cost {amount}"

    def setting(self, name: str) -> str:
        """A house rule."""
        return name

    def set_to(self, name: str, value: Setting) -> str:
        return str(value).lower() or "empty"

    def _catalogue(self, listed: Catalogue) -> str:
        lines: tuple[UnitType | Item, ...] = (*listed.units, *listed.items)
        if listed.factions or not 0 < len(lines) <= _NAMED_PRICES:
            return f"Catalogue loaded: {counted(len(listed.units), 'type')}, {counted(len(listed.items), 'item')}"
        return f"Prices set: {listing(f'{line.name} {money(self.state, line.cost)}' for line in lines)}"

    def key(self, name: str) -> str:
        """Of a report."""
        return name.replace("_", " ")

    def about(self, ref: str) -> str:
        words = in_words(self.state, ref, self.name, self.origin)
        return f"{words} ({self.ref(ref)})" if self.typed and ids.subject_of(ref) else words

    def naming(self, cause: str) -> str:
        """A correction's state can only give the id of somebody who was never in it."""
        return self.sentence(re.sub(rf"(?<![\w/:]){ids.ID}(?![\w/])", lambda id: self.name(id[0]), cause))

    def _call_struck_out(self, id: str) -> str:
        """By its name, unless that could mean another."""
        name, names = self.name(id), Names(self.state)
        namesakes = [other for other, called in self._ever_named.items() if folded(called) == folded(name)]
        taken = names.matching(name, list(self.state.holders.values()))
        like_an_id_or_option = re.fullmatch(rf"-.*|(id:)?{ids.ID}", folded(name))
        return name if namesakes == [id] and not (taken or like_an_id_or_option) else names.exact(id)

    def tell(self, events: Iterable[e.Event], running: Running | None = None) -> Iterator[str]:
        """A line for each event worth telling, with a recruit's opening values on one."""
        opening: list[e.ValueChanged] = []
        for event in [*events, None]:
            if opening and not (isinstance(event, e.ValueChanged) and event.why == "opening"):
                values = ", ".join(f"{self.labels[change.value]} {change.delta}" for change in opening)
                yield f"{self.name(opening[0].subject)}: {values}"
                opening = []
            if event and worth_telling(event):
                text = self.event(event, running)
                if isinstance(event, e.ValueChanged) and event.why == "opening":
                    opening.append(event)
                else:
                    yield text

    def event(self, event: e.Event, running: Running | None = None) -> str:
        """`running` is kept up to date, and lets a change be told as from and to."""
        text = self._plain(event, running)
        holds_its_cause = isinstance(event, e.DiceRolled | e.ChoiceMade | e.NothingChanged)
        return f"{text} ({event.why})" if event.why and not holds_its_cause else text

    def _change(self, event: e.ValueChanged, running: Running | None) -> str:
        if running is None:
            return signed(event.delta)
        before = running.get((event.subject, event.value), 0)
        running[event.subject, event.value] = before + event.delta
        return f"{before} → {before + event.delta}"

    def roll(self, roll: e.DiceRolled) -> str:
        faces = f" ({', '.join(map(str, roll.faces))})" if len(roll.faces) > 1 and roll.dice != "d66" else ""
        how = "by the ledger" if roll.by == "ledger" else "at the table"
        table = self.state.tables.get(roll.table)
        best = f", best {Dice.parse(table.dice).number}," if table and table.dice not in ("", roll.dice) else ""
        return f"rolled {roll.total}{faces} on {roll.dice}{best} {how}{f': {roll.row}' if roll.row else ''}"

    def choice(self, stored: str) -> str:
        return choice_in_words(stored, self.name)

    def terms(self, stored: str) -> str:
        return money(self.state, int(stored)) if stored.isdecimal() else self.choice(stored)

    def _plain(self, event: e.Event, running: Running | None) -> str:
        name, words, who = self.name, self.words, self.name(event.subject)
        match event:
            case e.ValueChanged():
                return f"{who}: {self.labels.get(event.value, event.value)} {self._change(event, running)}"
            case e.DiceRolled():
                return ": ".join(filter(None, (who, event.why, self.roll(event))))
            case e.ChoiceMade():
                only = " (the only option)" if event.by == "ledger" else ""
                return f"{who}: {topic(event.why)}: chose {self.choice(event.choice)}{only}"
            case e.NothingChanged():
                return event.why
            case e.CampaignStarted(rulebook=book):
                follows = f", after the season whose receipt is {event.follows}" if event.follows else ""
                return f"{event.name} begins: {book.full_title}{follows}"
            case e.RoundDrawn():
                return f"Round {event.round} is drawn: {'; '.join(map(self._table, event.tables))}"
            case e.SeasonFinished():
                return "The season is finished"
            case e.HouseRuleSet():
                return f"House rule {self.setting(event.name)} is now {self.set_to(event.name, event.value)}"
            case e.TableSet():
                return f"The table {event.table.label} is changed"
            case e.RulesAdded():
                return f"The club's rules: {'; '.join(_declared(event.additions))}"
            case e.AssetTaken():
                return f"{who} take {event.name}"
            case e.AssetLost():
                return f"{who} lose {event.name}"
            case e.CatalogueLoaded(catalogue=listed):
                return self._catalogue(listed)
            case e.WarbandFounded():
                return f"{event.name} founded{f', played by {event.player}' if event.player else ''}"
            case e.WarbandStatusChanged():
                return f"{who} are {event.status}"
            case e.PlayerChanged():
                return f"{who} are now played by {event.player or 'nobody'}"
            case e.UnitRecruited():
                role = event.role.replace("-", " ")
                return f"{name(event.warband)} recruit {event.name}, {role}, {self.cost(event.role, event.cost)}"
            case e.UnitChanged():
                tags = None if event.tags is None else ", ".join(event.tags) or "none"
                now = {"role": event.role, "cost": event.cost, "tags": tags}
                return f"{who}: {', '.join(f'{key} now {value}' for key, value in now.items() if value is not None)}"
            case e.UnitDescribed():
                return f"{who}: {', '.join([*event.traits, *map(' '.join, event.profile.items())])}"
            case e.LeaderChosen():
                return f"{who} is now the {words.leader}"
            case e.UnitRested() if event.battles < 0:
                return f"{who} has {counted(-event.battles, words.battle, words.battles)} less to miss"
            case e.UnitRested():
                missed = counted(event.battles, words.battle, words.battles)
                return f"{who} misses {missed if event.battles else f'the next {words.battle}'}"
            case e.UnitCaptured():
                return f"{who} is captured by {name(event.by)}"
            case e.UnitReleased():
                return f"{who} comes home"
            case e.UnitRestored():
                return f"{who} is ready again"
            case e.UnitDied():
                return f"{who} dies"
            case e.UnitDismissed():
                return f"{who} is dismissed"
            case e.UnitTransferred():
                return f"{who} goes over to {name(event.to)}"
            case e.Renamed():
                return f"{self._replaced_names.get(id(event), who)} is renamed {event.name}"
            case e.ValueVoided():
                return f"{who} has no {self.labels.get(event.value, event.value)}"
            case e.InjurySuffered(condition=held) | e.ConditionGained(condition=held):
                verb = "gain" if ids.is_warband(event.subject) else "gains"
                return f"{who} {'suffers' if isinstance(event, e.InjurySuffered) else verb} {self._condition(held)}"
            case e.ConditionRemoved():
                return f"{who} no longer has {event.name}"
            case e.ItemPurchased():
                price = money(self.state, event.item.cost)
                return f"{event.item.name} bought for {self._holder(event.subject)} at {price}"
            case e.ItemGained():
                return f"{event.item.name} goes to {self._holder(event.subject)}"
            case e.ItemMoved():
                return f"{event.name} passes from {self._holder(event.subject)} to {self._holder(event.to)}"
            case e.ItemSold():
                return f"{event.name} sold from {self._holder(event.subject)}"
            case e.ItemLost():
                return f"{who}: {event.name} is gone"
            case e.MusterCalled():
                return f"{self.heading(event.battle)}: {listing(map(name, event.sides))} muster"
            case e.UnitWithdrew():
                return f"{who} sits out {self.origin(event.battle)}"
            case e.BattleFought():
                return f"{self.heading(event.report.battle)}: {self.result(event.report)}"
            case e.ReportConfirmed():
                return f"{who} confirm the report of {self.origin(event.battle)}"
            case e.OfferMade():
                return f"{name(event.by)} name terms for {who}: {self.terms(event.terms)}"
            case e.OfferDeclined():
                return f"The terms for {who} are declined"
            case e.Noted():
                return f"Note on {self.origin(event.battle) if event.battle else who}: {event.text}"
            case e.Checked():
                paper = (f"{self.labels.get(value, value)} {amount}" for value, amount in event.values.items())
                return f"{who} checked against paper: {', '.join(paper)}"
            case e.Disputed():
                return f"{upper_first(self.about(event.ref))} is disputed"
            case e.DisputeSettled():
                return f"The dispute over {self.about(event.ref)} ends: {_ENDINGS[event.how]}"
            case e.RulingMade():
                return f"Ruling on {who}{f', about {self.about(event.about)}' if event.about else ''}"
            case e.TaskOpened():
                return f"{self.about(event.task.id)} opens"
            case e.TaskFinished():
                return f"{self.about(event.task)} closes"
            case e.Tallied() | e.FiguresTaken() | e.RulebookExtended():
                return ""
            case _:
                assert_never(event)

    def _condition(self, held: e.Condition) -> str:
        target = f" of {self.name(held.target)}" if held.target else ""
        lasting = f": {changes_in_words(self.state, held.effects)}" if held.effects else ""
        until = f" until the next {self.words.battle}" if held.until_battle else ""
        return f"{held.name}{target}{lasting}{until}"

    def _holder(self, id: str) -> str:
        return f"the stash of {self.name(id)}" if ids.is_warband(id) else self.name(id)

    def _table(self, table: e.Pairing) -> str:
        return aside(pairing(list(map(self.name, table.sides))), table.scenario)

    def result(self, report: e.Report) -> str:
        return joined(report.scenario, self.outcome(report))

    def outcome(self, report: e.Report) -> str:
        by = {r: listing(self.name(s.warband) for s in report.sides if s.result == r) for r in ("won", "drawn", "lost")}
        if by["won"]:
            text = f"{by['won']} beat {by['lost']}" if by["lost"] else f"{by['won']} had a bye"
        elif report.teams:
            others = (self.name(side.warband) for side in report.sides if side.warband not in report.teams[0])
            text = f"{listing(map(self.name, report.teams[0]))} drew with {listing(others)}"
        else:
            text = f"{by['drawn']} drew" + (f", ahead of {by['lost']}" if by["lost"] else "")
        return f"{text} by forfeit" if report.forfeit and by["lost"] else text

    def report(self, report: e.Report) -> Iterator[str]:
        """What was reported, a line a side."""
        heading = {"round": report.round, "date": report.date, "notes": report.notes, **report.facts}
        if stated := self._facts(heading):
            yield stated
        yield from (f"{listing(map(self.name, team))} were allies" for team in report.teams)
        for side in report.sides:
            if stated := self._facts({**side.facts, "absent": list(side.absent), "fought": list(side.fought)}):
                yield f"{self.name(side.warband)}: {stated}"

    def _facts(self, facts: Mapping[str, Any], between: str = "; ") -> str:
        told = []
        for key, fact in facts.items():
            label = self.name(key) if ids.is_id(key) else self.key(key)
            if isinstance(fact, dict):
                told += [f"{label}: {self._facts(fact, ', ')}"] if fact else []
            elif isinstance(fact, list) and ids.is_id(key):
                told.append(f"{len(fact)} of {label} by {listing(self.name(by or 'nobody') for by in fact)}")
            elif isinstance(fact, list):
                parts = [f"({self._facts(p, ', ')})" if isinstance(p, dict) else self.choice(str(p)) for p in fact]
                told += [f"{label}: {', '.join(parts)}"] if parts else []
            elif isinstance(fact, bool):
                told.append(label if fact else f"not {label}")
            elif ids.is_id(key):
                by = "by " if isinstance(fact, str) else ""
                told.append(label if fact is None else f"{label} {by}{self.choice(str(fact))}")
            elif fact not in (None, ""):
                told.append(f"{label} {self.choice(str(fact))}")
        return between.join(told)

    def act(self, act: Act) -> str:
        """The act in a few words, for lists of conflicts and differences."""
        if act.ref != act.id:
            return self.about(act.ref)
        return f"{self.origin(act.id)} ({next(self.tell(act.played or act.events), c.verb(act.input))})"
