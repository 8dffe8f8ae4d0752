"""A small league of bots that plays, and corrects itself, at random."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import cache

import msgspec

from ledger import Amend, Campaign, Insert, Refusal, Reinstate, Reopen, Retract
from ledger import commands as c
from ledger.decide import question_of
from ledger.demo import Season
from ledger.events import ChoiceMade, DiceRolled
from ledger.fold import fold
from ledger.store import MemoryStore
from projections import rosters, standings


@cache
def opening(game, seed):
    return tuple(Season(game, seed).play(3, 1).lines())


def views(timeline):
    return msgspec.to_builtins([rosters(timeline, everyone=True), standings(timeline)])


class League:
    def __init__(self, lines):
        self.campaign = Campaign(MemoryStore(lines), "Ann", lambda: datetime(2026, 3, 1, tzinfo=UTC))
        self.bot = self.campaign.game.bot()

    def fork(self):
        return League(list(self.campaign.lines()))

    @property
    def timeline(self):
        return self.campaign.timeline

    @property
    def state(self):
        return self.timeline.state

    def picture(self):
        return views(self.timeline), sorted(task.id for w in self.state.warbands.values() for task in w.tasks)

    def try_to(self, commands):
        for command in commands:
            with suppress(Refusal):
                self.campaign.do(command)

    def answer(self, rng, most=1000):
        """Every open question can be answered, so a refusal here is a failure."""
        for _ in range(most):
            if not (questions := self.campaign.questions()):
                break
            question = rng.choice(questions)
            typed = self.bot.answer(rng, self.state, question)
            rolled = question.dice and question.task.id in self.timeline.ledger_rolls
            self.campaign.do(c.Answer(question.task.id, "roll" if rolled else typed))

    def sides(self, rng, state):
        able = [
            w for w in state.warbands.values() if w.status == "active" and any(u.status == "ready" for u in w.units)
        ]
        return rng.sample(able, 3 if len(able) > 2 and rng.random() < 0.1 else 2) if len(able) > 1 else []

    def fight(self, rng):
        self.answer(rng)
        mustered = [battle.warbands for battle in self.state.battles.values() if not battle.report]
        sides = [self.state.warbands[id] for id in mustered[0]] if mustered else self.sides(rng, self.state)
        if sides:
            self.try_to(self.bot.before_battle(rng, self.state, sides))
            self.answer(rng)
            with suppress(Refusal):
                return self.campaign.battle(self.bot.report(rng, self.state, sides)).entry.acts[0].origin
        return None

    def meddle(self, rng):
        """Something from the organiser's desk, or a player's whim."""
        unit, warband = rng.choice(list(self.state.units.values())), rng.choice(list(self.state.warbands.values()))
        holder = rng.choice([unit, warband])
        orders = [
            c.Ruling(holder.id, "why not", add={rng.choice(list(holder.values)): rng.randint(-3, 6)}),
            c.Ruling(unit.id, "why not", status=rng.choice(["dead", "ready", "resting"])),
            c.Transfer(unit.id, warband.id, "why not"),
            c.Dismiss(unit.id),
            c.Rename(unit.id, rng.choice(["Bob", "Sue"])),
            c.Check(warband.id, {"score": warband.values["score"]}),
            c.House({"score_win": rng.randint(1, 5)}),
            c.Dispute(rng.choice(self.timeline.acts).ref, "why not"),
            *(c.Give(unit.id, item.name, unit.warband) for item in unit.items[:1]),
            *(c.Sell(unit.id, item.name) for item in unit.items[:1]),
            *[c.Retire(warband.id)] * (rng.random() < 0.2),
        ]
        self.try_to([rng.choice(orders)])

    def answered(self, origin=None):
        return [
            act
            for act in self.timeline.acts
            if isinstance(act.input, c.Answer) and isinstance(act.events[0], DiceRolled | ChoiceMade)
            if origin in (None, act.origin)
        ]

    def state_before(self, act):
        return fold(earlier for earlier in self.timeline.acts if earlier.place < act.place)

    def other_answer(self, rng, act):
        state = self.state_before(act)
        question = question_of(state, self.campaign.game, state.asked[act.ref])
        return Amend(act.ref, self.bot.answer(rng, state, question) if question else act.input.value)

    def some_correction(self, rng):
        acts = self.timeline.acts
        fights = [act for act in acts if isinstance(act.input, c.Fight)]
        bought = [act for act in acts if isinstance(act.input, c.Buy | c.Recruit)]
        retracted = [entry.about for entry in self.timeline.done if entry.command == "retract"]
        kind = rng.choice(["step"] * 5 + ["report", "late", "battle", "act", "cost", "reopen", "reinstate"])
        if kind == "step" and (steps := self.answered()):
            return self.other_answer(rng, rng.choice(steps))
        if kind in ("report", "late") and fights:
            state = self.state_before(fight := rng.choice(fights))
            same = [state.warbands[side.warband] for side in fight.input.report.sides]
            if sides := same if kind == "report" and rng.random() < 0.8 else self.sides(rng, state):
                report = self.bot.report(rng, state, sides)
                return Amend(fight.ref, report=report) if kind == "report" else Insert(report, fight.ref)
        if kind == "battle" and fights:
            return Retract(rng.choice(fights).ref)
        if kind == "reopen" and fights:
            return Reopen(fights[-1].ref, rng.choice(["", fights[-1].input.report.sides[0].warband]))
        if kind == "reinstate" and retracted:
            return Reinstate(rng.choice(retracted))
        if kind == "cost" and bought:
            return Amend(rng.choice(bought).id, options={"cost": str(rng.randint(0, 300))})
        return Retract(rng.choice(acts).id)

    def correct(self, rng, correction, **options):
        """Plan it, answering what it raises. Gives the plan if it was written."""
        answers = {}
        try:
            while (plan := self.campaign.plan(correction, "misread", answers, force=True, **options)).needed:
                question = plan.needed[0]
                assert question.task.id not in answers, "an answer that was given is asked for again"
                answers[question.task.id] = self.bot.answer(rng, plan.after, question)
        except Refusal:
            return None
        if not plan.writable:
            assert plan.broken or plan.conflicts
            return None
        self.campaign.apply(plan)
        return plan
