"""A small league of bots that plays, and corrects itself, at random."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from random import Random

import msgspec

from ledger import Amend, Campaign, Insert, Refusal, Reinstate, Reopen, Retract
from ledger import commands as c
from ledger.bots import ready, with_additions
from ledger.decide.attempts import question_of
from ledger.errors import Overrulable
from ledger.events import ChoiceMade, DiceRolled
from ledger.log.fold import fold
from ledger.rules.names import Names
from ledger.rules.wording import free_name
from ledger.store import MemoryStore
from projections import rosters, standings
from tests.ledger.intake.files import house_of
from tests.properties import whims
from tests.properties.pickers import Picker, season_of
from tests.properties.random_rules import RandomRules

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@cache
def opening(game, seed):
    return tuple(season_of(game, seed).play(4, 1).lines())


def views(timeline):
    return msgspec.to_builtins([rosters(timeline, everyone=True), standings(timeline)])


@contextmanager
def perhaps_refused():
    """The verifier has the last word on a write, but the rules should never leave it anything to refuse."""
    try:
        yield
    except Refusal as refusal:
        assert "would not be sound" not in str(refusal)


class League:
    def __init__(self, lines):
        dice, now = Random(len(lines)), datetime(2026, 3, 1, tzinfo=UTC)
        self.campaign = Campaign(MemoryStore(lines), "Ann", lambda: now, lambda sides: dice.randint(1, sides))
        game = self.campaign.game
        self.bot = (
            Picker(game) if game.pick_names and any(w.lists for w in self.state.warbands.values()) else game.bot()
        )

    def fork(self):
        return League(list(self.campaign.lines()))

    @property
    def timeline(self):
        return self.campaign.timeline

    @property
    def state(self):
        return self.timeline.state

    @property
    def names(self):
        return Names(self.state)

    def picture(self):
        return views(self.timeline), sorted(task.id for w in self.state.warbands.values() for task in w.tasks)

    def try_to(self, commands, force=""):
        for command in commands:
            with perhaps_refused():
                self.campaign.do(self.names.exact_command(command), force=force)

    def answer(self, rng, most=1000, sides=()):
        """Every open question can be answered, so a refusal here is a failure."""
        for _ in range(most):
            questions = [q for side in sides or [None] for q in self.campaign.questions(side.id if side else "")]
            if not questions:
                if not self.pass_over():
                    break
                continue
            question = rng.choice(questions)
            if question.task.procedure == "name":  # the bot's would depend on the names in other warbands
                typed = free_name(self.state.warbands[question.task.warband], "Lad")
            else:
                typed = self.bot.answer(rng, self.state, question)
            rolled = question.dice and self.timeline.standing_roll(question.task)
            self.campaign.do(c.Answer(question.id, "roll" if rolled else typed))

    def pass_over(self):
        """Only a rules file that was taken out of the past can leave a step that cannot run."""
        for stuck in self.campaign.stuck()[:1]:
            written = (act for entry in self.timeline.entries for act in entry.acts if isinstance(act.input, c.House))
            assert {act.id for act in written} - {act.id for act in self.timeline.acts}, stuck.cause
            return self.campaign.do(c.Skip(self.names.exact(stuck.task.id), whims.WHY))
        return None

    def have_the_ledger_roll(self):
        self.try_to(c.Answer(question.id, "roll") for question in self.campaign.questions()[:2] if question.dice)

    def able(self, state):
        return [w for w in state.warbands.values() if w.status == "active" and any(ready(w))]

    def sides(self, rng, able):
        drawn = [
            [w for w in able if w.id in table.sides] for table in self.campaign.allowed.tonight if not table.battle
        ]
        if (tables := [sides for sides in drawn if sides[1:]]) and rng.random() < 0.5:
            return rng.choice(tables)
        return rng.sample(able, min(len(able), rng.choice([2, 2, 2, 2, 3, 3, 4]))) if len(able) > 1 else []

    def fight(self, rng, waiting=True):
        """Unless they are `waiting` for every post-game, only the two sides finish theirs first."""
        mustered = [battle.warbands for battle in self.state.battles.values() if not battle.report]
        sides = [self.state.warbands[id] for id in mustered[0]] if mustered else self.sides(rng, self.able(self.state))
        self.answer(rng, sides=() if waiting else sides)
        return self.play(rng, sides, lambda report: whims.varied(rng, report, sides)) if sides else None

    def report(self, rng, state, sides):
        report = with_additions(rng, state, sides, self.bot.report(rng, state, sides))
        allies = sides[2:] and self.campaign.game.names_winner and rng.random() < 0.7
        return whims.with_teams(rng, report, sides) if allies else report

    def add_rules(self, rng):
        """One of the manual's files, the end of a step, or random rules that replace the last such."""
        book = self.state.rulebook
        roles, anchors = [role.name for role in book.roles], list(self.campaign.game.anchors())
        made_up = RandomRules(rng, roles, anchors).additions()
        made_up["tables"] |= {"hero_injury": [{"roll": "41-56", "do": RandomRules(rng, roles).do("unit", 1)}]}
        files = [
            *[json.dumps(made_up)] * 3,
            (EXAMPLES / "territories.yaml").read_text("utf-8"),
            *(json.dumps({"steps": {step.name: None}}) for step in book.steps[:1]),
        ]
        if (change := house_of(self, rng.choice(files))) != c.House():
            self.campaign.do(change)

    def play(self, rng, sides, varied):
        self.try_to(self.bot.before_battle(rng, self.state, sides))
        self.answer(rng, sides=sides)
        with perhaps_refused():
            report = self.names.exact_report(varied(self.report(rng, self.state, sides)))
            return self.campaign.battle(report).entry.acts[0].origin
        return None

    def trade(self, rng, warbands):
        for warband in warbands:
            if warband.status == "active":
                self.try_to(self.bot.trades(rng, self.state, warband))

    def welcome(self, rng):
        """A newcomer, if the league has grown small."""
        if len(self.able(self.state)) < 4:
            founded = self.campaign.do(
                c.Found(f"Band {len(self.timeline.entries)}", "", self.bot.faction(rng, self.state))
            )
            warband = self.state.warbands[founded.entry.acts[0].events[0].subject]
            if warband.tasks:
                self.answer(rng, sides=[warband])
            self.try_to(self.bot.recruits(rng, self.state, warband))

    def meddle(self, rng):
        """Something from the organiser's desk, or a player's whim. A rule that objects is often overruled."""
        self.welcome(rng)
        order = self.names.exact_command(whims.whim(rng, self.timeline))
        with perhaps_refused():
            try:
                self.campaign.do(order, reason=rng.choice(["", whims.WHY]))
            except Overrulable:
                self.campaign.do(order, force=rng.choice(["", whims.WHY]))

    def take_back(self, rng):
        """Somebody else writes in between."""
        number = self.timeline.done[-1].number
        self.campaign.actor = "Bo"
        rng.choice([self.meddle, self.fight])(rng)
        self.campaign.actor = "Ann"
        with perhaps_refused():
            self.campaign.take_back(number, force=True)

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
        value = self.bot.answer(rng, state, question) if question else act.input.value
        return Amend(self.names.exact(act.ref), self.names.exact(value))

    def some_correction(self, rng):
        acts = self.timeline.acts
        fights = [act for act in acts if isinstance(act.input, c.Fight)]
        loose = [act for act in acts[1:] if not isinstance(act.input, c.Answer)]
        whimsical = [act for act in loose if not isinstance(act.input, c.Buy | c.Recruit | c.Found | c.Sell)]
        absentees = [id[1:] for act in fights for side in act.input.report.sides for id in side.absent]
        retracted = [entry.about for entry in self.timeline.done if entry.command == "retract"]
        kinds = ["report", "late", "battle", "absentee", "reopen", "reinstate", *["step"] * 4, *["act", "option"] * 2]
        kind = rng.choice(kinds)
        if kind == "step" and (steps := self.answered()):
            return self.other_answer(rng, rng.choice(steps))
        if kind in ("report", "late") and fights:
            state = self.state_before(fight := rng.choice(fights))
            same = [state.warbands[side.warband] for side in fight.input.report.sides]
            if (
                sides := same
                if kind == "report" and same[1:] and rng.random() < 0.8
                else self.sides(rng, self.able(state))
            ):
                report = self.names.exact_report(whims.varied(rng, self.report(rng, state, sides), sides))
                return Amend(fight.ref, report=report) if kind == "report" else Insert(report, fight.ref)
        if kind == "battle" and fights:
            return Retract(rng.choice(fights).ref)
        if kind == "absentee" and absentees:
            return Retract(rng.choice(absentees))
        if kind == "reopen" and fights:
            return Reopen(fights[-1].ref, rng.choice(["", fights[-1].input.report.sides[0].warband]))
        if kind == "reinstate" and retracted:
            return Reinstate(rng.choice(retracted))
        act = rng.choice(rng.choice([loose, whimsical]) or acts)
        return whims.other_option(rng, act) if kind == "option" else Retract(act.id)

    def correct(self, rng, correction, **options):
        """Plan it, answering what it raises. Gives the plan if it was written."""
        answers = {}
        try:
            while (plan := self.campaign.plan(correction, "misread", answers, force=True, **options)).needed:
                if len(answers) == 60:  # a wild house rule can raise hundreds, and each answer plans it all again
                    return None
                question = plan.needed[0].exact(self.names)
                assert question.id not in answers, "an answer that was given is asked for again"
                answers[question.id] = self.bot.answer(rng, plan.after, question)
        except Refusal:
            return None
        if not plan.writable:
            assert plan.broken or plan.conflicts
            return None
        self.campaign.apply(plan)
        return plan
