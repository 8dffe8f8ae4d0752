"""A command as it was given becomes the input that is stored: names turn to ids, and the ledger's dice are rolled."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from ledger import commands as c
from ledger.decide.attempts import question_of, stuck_at
from ledger.decide.house import setting
from ledger.decide.lists import MOST_PICKS, with_lists
from ledger.decide.season import loose_ends
from ledger.decide.tasks import action_named, ransom_question
from ledger.errors import Caution, Refusal, Remedy, at_field, refuse_all
from ledger.events import Task
from ledger.game import Game
from ledger.log import Timeline, disputes, refs
from ledger.log.confirmations import Confirmations
from ledger.rules.dice import Dice, Roller, WouldRoll
from ledger.rules.names import Names, keyword, kind_of, pick, warband_name
from ledger.rules.questions import LATER, RANSOM
from ledger.rules.values import mismatches
from ledger.rules.wording import in_words, spell
from ledger.scripts.in_force import nodes_in_force
from ledger.state import State, Unit, Warband
from ledger.words import ids
from ledger.words.text import (
    check_plain,
    clean_name,
    clean_tag,
    folded,
    needed_reason,
    upper_first,
    whole_number,
    within,
)

MOST_AT_ONCE = 100
_V = TypeVar("_V")


class Preparer:
    """Prepares commands for `state`, which is today's or, for a correction, one in the past."""

    def __init__(self, timeline: Timeline, game: Game, state: State, roller: Roller | None) -> None:
        self.timeline, self.game, self.state, self.roller = timeline, game, state, roller
        self.names = Names(state, timeline.state)
        self.warnings: list[str] = []

    def __call__(self, command: c.Command) -> c.Command:
        check_plain(msgspec.to_builtins(command))
        readers: dict[str, Callable[[Any], Any]] = {
            "warband": lambda typed: self.names.warband(typed).id,
            "unit": lambda typed: self.names.unit(typed).id,
            "holder": lambda typed: self.names.holder(typed).id,
            "to": lambda typed: self.names.holder(typed).id,
            "reason": needed_reason,
            "player": lambda typed: typed and clean_name(typed),
            "role": lambda typed: typed and self.names.role(typed).name,
            "ref": self._ref,
            "tag": self._tags,
            "cost": _cost,
            "count": lambda count: None if count is None else within(count, "The count", 1, MOST_AT_ONCE),
        }
        fields = {}
        for name in filter(readers.__contains__, command.__struct_fields__):
            with at_field(name):
                fields[name] = readers[name](getattr(command, name))
        return self._particulars(replace(command, **fields))

    def _particulars(self, command: c.Command) -> c.Command:
        names = self.names
        match command:
            case c.House():
                from ledger.scripts.checks import as_if_changed

                with as_if_changed(self.state, self.game, command):  # the standings may go by a value that it adds
                    return replace(command, set=dict(setting(names, *pair) for pair in command.set.items()))
            case c.Found() | c.Join():
                return self._warband(command)
            case c.Recruit():
                return self._recruit(command)
            case c.Buy() | c.Sell() | c.Give():
                with at_field("item"):
                    return replace(command, item=clean_name(command.item))
            case c.Rename():
                holder = names.holder(command.target)
                return c.Rename(holder.id, (clean_name if isinstance(holder, Unit) else warband_name)(command.name))
            case c.Note():
                battle = self.state.battles.get(names.id_meant(command.target))
                return c.Note((battle or names.holder(command.target)).id, needed_reason(command.text, "A note"))
            case c.Muster():
                sides = tuple(names.warband(side).id for side in command.sides)
                absent = tuple(dict.fromkeys(names.unit(unit).id for unit in command.absent))
                return c.Muster(sides, absent, self.timeline.next_battle)
            case c.Pair():
                from ledger.decide.draws import drawn

                return drawn(names, command)
            case c.Finish():
                return c.Finish(tuple(loose_ends(self.timeline, self.state)))
            case c.Confirm():
                return self._confirm(command)
            case c.Answer():
                return self.answer(refs.open_question(self.state, command.question), command.value)
            case c.Skip():
                return self._skip(self.state.asked[refs.open_question(self.state, command.question)], command.reason)
            case c.Ransom() | c.Offer():
                return self._terms(command)
            case c.Roll():
                dice = Dice.parse(command.dice)
                if command.faces and folded(command.faces) != "roll":
                    return c.Roll(str(dice), command.reason, str(dice.read(command.faces)))
                return c.Roll(str(dice), command.reason, str(dice.roll(self._roll)), "ledger")
            case c.Uphold():
                return self._uphold(command)
            case c.Perform():
                return self._action(command)
            case c.Check():
                return self._check(command)
            case c.Ruling():
                return self._ruling(command)
        return command

    def answer(self, id: str, typed: str) -> c.Answer:
        task = self.state.open_task(id)
        question = task and question_of(self.state, self.game, task)
        if not question:
            if task and (stuck := stuck_at(self.state, self.game, task)):
                caution = stuck.caution(self.state)
                raise Refusal(caution, *caution.remedies)
            waiting = self.state.warbands[task.warband].waits_for(task) if task else []
            first = f" It runs by itself after {in_words(self.state, waiting[0].id)}." if waiting else ""
            if task and not first and typed:  # its one legal option was taken for the player
                named = self.names.matching(typed, self.state.warbands[task.warband].units)
                return c.Answer(id, named[0].id if named and folded(typed) in self.names.taken else typed)
            raise Refusal(f"{in_words(self.state, id)} asks nothing.{first}")
        standing = self.timeline.standing_roll(question.task)
        if question.dice and folded(typed) == "roll":
            return c.Answer(id, str(question.dice.roll(self._roll, standing)), "ledger", question.task.path)
        return c.Answer(id, question.read(self.names, typed), "overruled" if standing and question.dice else "table")

    def _skip(self, task: Task, reason: str) -> c.Answer:
        """Any step may be, since one that asks can still fail on every answer."""
        if not stuck_at(self.state, self.game, task):
            text = f"{upper_first(in_words(self.state, task.id))} was passed over, although it looks able to run."
            self.warnings.append(Caution(text, Remedy("undo")))
        return c.Answer(task.id, skipped=reason)

    def _confirm(self, command: c.Confirm) -> c.Confirm:
        battle = self.names.battle(command.battle)
        if command.warband in Confirmations(self.timeline).given(battle):
            raise Refusal(f"{self.state.name_of(command.warband)} have already confirmed {battle.id}.")
        return replace(command, battle=battle.id)

    def _ref(self, typed: str) -> str:
        return refs.widened(self.timeline, refs.resolve(self.timeline, typed)).id

    def _as_disputed(self, ref: str) -> str:
        """The reference as its open dispute has it stored, if it has one."""
        raised = disputes.open_disputes(self.timeline).get(ref)
        return raised[0].ref if raised else ref

    def _uphold(self, command: c.Uphold) -> c.Uphold:
        lapsed = [dispute.lapsed for dispute in disputes.unsettled(self.timeline) if dispute.about == command.ref]
        if lapsed and all(lapsed):
            raise Refusal("That dispute has ended already, since what it was about no longer counts.")
        return c.Uphold(self._as_disputed(command.ref), command.reason)

    def _roll(self, sides: int) -> int:
        if not self.roller:
            raise WouldRoll("A preview never rolls. Roll first, and give the faces.", Remedy("roll"))
        return self.roller(sides)

    def _terms(self, command: c.Ransom | c.Offer) -> c.Command:
        unit = self.state.units[command.unit]
        terms = ransom_question(self.state, self.game, unit).read(self.names, command.terms)
        if terms == LATER:
            raise Refusal(f"“Later” leaves {unit.name} a captive. Name terms that end it.")
        asked = self.state.warband_of(unit).tasks_for(RANSOM, unit)
        if asked and isinstance(command, c.Ransom):
            return c.Answer(asked[0].id, terms)
        return replace(command, terms=terms)

    def _warband(self, command: c.Found | c.Join) -> c.Command:
        values = self._values(command.set, "warband")
        with at_field("name"):
            command = replace(command, name=warband_name(command.name), set=values)
        if isinstance(command, c.Found):
            return with_lists(self.state, self.game, command)
        return replace(with_lists(self.state, self.game, command), units=tuple(map(self._veteran, command.units)))

    def _recruit(self, command: c.Recruit) -> c.Recruit:
        values = self._values(command.set, "unit")
        picks = {kind: tuple(map(clean_name, names)) for kind, names in command.picks.items() if names}
        for kind in (kind for kind in picks if kind not in self.game.pick_names):
            raise Refusal(f"A recruit in {self.state.rulebook.title} picks no {kind[:40]}.")
        within(len(command.item) + sum(map(len, picks.values())), "The number of picks and items", 0, MOST_PICKS)
        with at_field("item"):
            items = tuple(map(clean_name, command.item))
        with at_field("name"):
            return replace(command, name=clean_name(command.name), set=values, item=items, picks=picks)

    def _veteran(self, unit: c.Veteran) -> c.Veteran:
        values = self._values(unit.set, "unit")
        return replace(unit, name=clean_name(unit.name), tag=self._tags(unit.tag), cost=_cost(unit.cost), set=values)

    def _values(self, typed: Mapping[str, _V], of: str, derived: bool = False) -> dict[str, _V]:
        values = {self.names.value(name, of, derived): amount for name, amount in typed.items()}
        for name, amount in values.items():
            if amount is None and self.state.declared[name].opens is not None:
                raise Refusal(f"{self.state.declared[name].label} needs a number.", Remedy("at", f"set.{name}"))
        return values

    def _tags(self, typed: tuple[str, ...]) -> tuple[str, ...]:
        tags = tuple(clean_tag(tag) for part in typed for tag in part.split(","))
        for tag in tags:
            tested = (keyword(node.word) for node in nodes_in_force(self.state) if node.kind == "has")
            if tag not in self.state.rulebook.tags and keyword(tag) not in tested:
                self.warnings.append(f"No rule of {self.state.rulebook.title} looks at the tag “{tag}”.")
        return tags

    def _action(self, command: c.Perform) -> c.Perform:
        action, holder = action_named(self.state, self.game, command.action), self.state.holders[command.holder]
        if action.on not in ("holder", kind_of(holder)):
            raise Refusal(f"That is for a {getattr(self.names.words, action.on)}, and {holder.name} is not one.")
        args = {}
        for name, typed in command.args.items():
            parameter = pick(name, action.parameters, "choice", lambda known: [known.name])
            with at_field(parameter.name):
                if typed and parameter.kind != "text":
                    own, what = self.state.warband_of(holder).units, f"{self.names.words.unit} on this roster"
                    named = [typed] if parameter.kind == "unit" or self.names.matching(typed, own) else typed.split(",")
                    args[parameter.name] = ",".join(self.names.among(part.strip(), own, what).id for part in named)
                elif typed:
                    args[parameter.name] = clean_name(typed)
        for parameter in action.parameters:
            if parameter.required and parameter.name not in args:
                remedy = Remedy("field" if parameter.option else "at", parameter.name)
                raise Refusal(f"{parameter.label} has to be named.", remedy)
        return replace(command, args=args)

    def _check(self, command: c.Check) -> c.Check:
        holder = self.names.holder(command.target)
        claimed = self._values(command.values, kind_of(holder), derived=True)
        for name, claim in claimed.items():
            with suppress(Refusal):
                claimed[name] = whole_number(claim, name)
        if not claimed:
            raise Refusal("Say what the paper roster shows, as in gold=635.")
        differing = {name: claim for name, claim in claimed.items() if mismatches(self.state, holder, {name: claim})}
        trails = (Remedy("audit", spell(self.state, ids.value_id(holder.id, name))) for name in differing)
        refuse_all(mismatches(self.state, holder, differing), "The books differ.", *trails)
        return c.Check(holder.id, claimed)

    def _ruling(self, command: c.Ruling) -> c.Ruling:
        holder = self.names.holder(command.target)
        add = self._values(command.add, kind_of(holder))
        for name, amount in self._values(command.set, kind_of(holder)).items():
            add[name] = amount - self.state.stored(holder).get(name, 0)
        captor = command.captor and self.names.warband(command.captor).id
        rivals = [id for id in self.state.warbands if id != self.state.warband_of(holder).id]
        if folded(command.status) == "captive" and not captor and len(rivals) == 1:
            captor = rivals[0]
        members = self.state.warband_of(holder).units
        if command.leader and isinstance(holder, Warband) and command.leader == command.target:
            raise Refusal(f"Say who leads {holder.name}.", Remedy("field", "leader"))
        return replace(
            command,
            target=holder.id,
            about=command.about and self._as_disputed(self._ref(command.about)),
            add=add,
            set={},
            captor=captor,
            item=tuple(map(clean_name, command.item)),
            leader=command.leader and self.names.among(command.leader, {holder, *members}, "unit").id,
        )


def _cost(cost: int | None) -> int | None:
    if cost is not None and cost < 0:
        raise Refusal(f"A cost cannot be negative, as {cost} is.")
    return cost
