"""What must hold whatever is played and however it is corrected, in every game.

WARLEDGER_OPERATIONS sets about how many operations are run in all; WARLEDGER_SEED picks other ones.
"""

import copy
import os
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from ledger import Amend, Campaign, effects
from ledger import commands as c
from ledger import events as e
from ledger.decide import attempt
from ledger.fold import fold
from ledger.games import GAMES
from ledger.history import import_history
from ledger.replay import alike
from ledger.state import State
from ledger.store import MemoryStore
from ledger.values import shown_values
from projections import log, trail
from projections.concerns import concerns
from projections.previews import preview
from projections.stories import story
from tests.properties.league import League, opening, views

OPERATIONS = int(os.environ.get("WARLEDGER_OPERATIONS", "1600"))
STEPS = 40
rngs = st.integers(0, 2**32).map(Random)


class Season(RuleBasedStateMachine):
    game: str
    counts: Counter

    @initialize(start=st.integers(0, 3))
    def start(self, start):
        self.league = League(opening(self.game, start))
        self.remembered = []
        self.checked = 0

    @property
    def campaign(self):
        return self.league.campaign

    @rule(rng=rngs, most=st.sampled_from([0, 2, 6, 1000]))
    def fight(self, rng, most):
        self.league.fight(rng)
        self.league.answer(rng, most)

    @rule(rng=rngs)
    def trade(self, rng):
        league = self.league
        league.answer(rng, rng.choice([0, 5, 1000]))
        for warband in league.state.warbands.values():
            if warband.status == "active":
                league.try_to(league.bot.trades(rng, league.state, warband))

    @rule(rng=rngs)
    def meddle(self, rng):
        self.league.meddle(rng)

    @rule(rng=rngs)
    def correct(self, rng):
        for _ in range(3):
            self.correct_once(rng, keep=rng.random() < 0.6, cascade=rng.random() < 0.4, regret=rng.random() < 0.3)

    @rule(rng=rngs)
    def play_on_and_correct(self, rng):
        self.amending_the_latest_post_game_is_as_if_rolled_so(rng)
        self.trade(rng)
        self.correct(rng)

    def correct_once(self, rng, keep, cascade, regret):
        """2: a correction and its undoing change nothing. 8: what it keeps as played, it lists."""
        league = self.league
        before, kept = league.picture(), {act.id for act in league.timeline.acts if act.kept}
        if not (plan := league.correct(rng, league.some_correction(rng), keep=keep, cascade=cascade)):
            assert league.picture() == before
            return
        self.counts["corrections written"] += 1
        assert keep or not plan.conflicts
        listed = {difference.act.id for difference in plan.differences}
        restored = plan.entry.command == "reinstate"
        assert restored or {act.id for act in plan.entry.acts if act.kept} <= kept | listed
        assert preview(league.timeline.known_at(plan.entry.number - 1), plan).writable
        shown = [(holder.status, holder.values, holder.items) for holder in plan.after.holders.values()]
        assert shown == [(holder.status, holder.values, holder.items) for holder in league.state.holders.values()]
        if regret:
            self.campaign.undo()
            assert league.picture() == before

    @rule(rng=rngs)
    def amending_the_latest_post_game_is_as_if_rolled_so(self, rng):
        """1"""
        league = self.league
        if not (battle := league.fight(rng)):
            return
        afresh = league.fork()
        league.answer(rng)
        steps = [act for act in league.answered(battle) if act not in afresh.timeline.acts]
        if not steps or not league.correct(rng, league.other_answer(rng, rng.choice(steps))):
            return
        league.answer(rng)
        for act in league.answered(battle):
            if afresh.state.open_task(act.ref):
                afresh.campaign.do(c.Answer(act.ref, act.input.value))
        assert afresh.picture() == league.picture()
        self.counts["post-games amended and rolled afresh"] += 1

    @rule(depth=st.integers(1, 4), back=st.booleans())
    def undo_and_redo(self, depth, back):
        """2"""
        before, depth = self.league.picture(), min(depth, len(self.league.timeline.done) - 12)
        for _ in range(depth):
            self.campaign.undo(force=True)
        if back:
            for _ in range(depth):
                self.campaign.redo()
            assert self.league.picture() == before

    @rule(rng=rngs, new_release=st.booleans())
    def an_amendment_that_changes_nothing_changes_nothing(self, rng, new_release):
        """2, and it holds too once a release has changed the code of every other step."""
        league = self.league.fork()
        steps = [act for act in league.answered() if act.input.value and act.input.dice == "table" and not act.kept]
        if not steps:
            return
        before, target = league.picture(), rng.choice(steps)
        if new_release:
            league.campaign.game = drifted(league.campaign.game, but=target.ref)
        plan = league.campaign.plan(Amend(target.ref, target.input.value), "the same", force=True)
        league.campaign.apply(plan)
        assert league.picture() == before
        assert not plan.conflicts and not plan.differences
        assert all(isinstance(act.input, c.Uphold) or act.id == target.id for act in plan.entry.acts)

    @rule()
    def what_was_known_never_changes(self):
        """3"""
        timeline = self.league.timeline
        for number, seen in self.remembered[-3:]:
            assert views(timeline.known_at(number)) == seen
        self.remembered.append((len(timeline.entries), views(timeline)))

    @rule(rng=rngs)
    def every_value_is_the_sum_of_its_trail(self, rng):
        """4"""
        timeline, state = self.league.timeline, self.league.state
        for holder in (rng.choice(list(state.warbands.values())), rng.choice(list(state.units.values()))):
            for name, value in shown_values(state, holder).items():
                if isinstance(value, int):
                    assert sum(change.delta for change in trail(timeline, f"{holder.id}/{name}").changes) == value

    @rule(rng=rngs)
    def everything_can_be_told(self, rng):
        timeline = self.league.timeline
        act = rng.choice([act for entry in timeline.entries for act in entry.acts])
        assert story(timeline, act.id).title
        assert len(log(timeline, everything=True, kind="roll")) >= len(log(timeline, kind="roll"))
        assert len(concerns(timeline).kept) == sum(act.kept for act in timeline.acts)

    @rule(draw=st.integers(0, 2**32))
    def stopping_and_resuming_gives_the_same(self, draw):
        """5"""
        resumed, rng = self.league.fork(), Random(draw)
        if any(question.task.id in resumed.timeline.ledger_rolls for question in resumed.campaign.questions()):
            return  # the ledger may have to roll further dice, which no seed repeats
        self.league.answer(Random(draw), 3)
        for _ in range(3):
            resumed.answer(rng, 1)
            resumed = resumed.fork()
        assert resumed.picture() == self.league.picture()

    @invariant()
    def the_books_are_sound(self):
        self.counts["operations"] += 1
        timeline = self.league.timeline
        fresh, self.checked = timeline.entries[self.checked :], len(timeline.entries)
        self.counts["entries"] += len(fresh)
        items = [item.id for holder in timeline.state.holders.values() for item in holder.items]
        assert len(items) == len(set(items))  # 4
        if any(entry.about or entry.undoes or entry.redoes for entry in fresh):
            self.campaign.verify()
            self.no_rule_is_broken_unmarked()

    def no_rule_is_broken_unmarked(self):
        """8, and from 4: a ransom makes no money and loses none."""
        state = State()
        for act in self.league.timeline.acts:
            waived = {(waiver.rule, waiver.subject) for waiver in act.waivers}
            if not act.kept and not isinstance(act.input, c.Start):
                tried = attempt(state, self.campaign.game, act.id, act.input)
                assert not tried.stopped and alike(tried.events, act.events)
                assert {(breach.rule, breach.subject) for breach in tried.breaches} <= waived
            for side in act.input.report.sides if isinstance(act.input, c.Fight) else ():
                assert all(state.units[id].status == "ready" or ("fielding", id) in waived for id in side.fought)
            before = {(v.subject, v.value): value_of(state, v) for v in act.events if isinstance(v, e.ValueChanged)}
            fold([act], state)
            for (id, name), was in before.items():
                now, floor = state.holders[id].values[name], state.declared[name].floor
                assert floor is None or now >= min(floor, was) or (f"bound:{name}", id) in waived
            if any(isinstance(event, e.UnitReleased) for event in act.events):
                paid = [
                    v.delta for v in act.events if isinstance(v, e.ValueChanged) and v.value == state.rulebook.purse
                ]
                assert sum(paid) == 0

    def teardown(self):
        """6 and 7"""
        if not hasattr(self, "league"):
            return
        lines = list(self.campaign.lines())
        with TemporaryDirectory() as folder:
            Path(folder, "history.jsonl").write_bytes(b"\n".join(lines))
            with import_history(Path(folder, "history.jsonl"), Path(folder, "copy.warledger")) as imported:
                assert imported.head == self.campaign.head
        with patch.dict(GAMES, clear=True):
            assert views(Campaign(MemoryStore(lines), "Ann").timeline) == views(self.league.timeline)


def value_of(state, event):
    return state.holders[event.subject].values.get(event.value, 0) if event.subject in state.holders else 0


def drifted(game, but):
    """The game as a later release might have it: every step but one also gives a point of score."""

    def changed(run):
        def step_with_a_point(step):
            run(step)
            if step.task.id != but:
                effects.change(step, step.warband, step.state.declared["score"], 1, "a new rule")

        return step_with_a_point

    later = copy.copy(game)
    later.steps = {slot: changed(run) for slot, run in game.steps.items()}
    return later


@pytest.mark.parametrize("game", GAMES)
def test_the_eight_properties_hold(game):
    machine = type("Season", (Season,), {"game": game, "counts": Counter()})
    examples = max(1, OPERATIONS // len(GAMES) // STEPS)
    seeded = seed(int(os.environ.get("WARLEDGER_SEED", "1")))(machine)
    # Steps are driven by seeds, so shrinking would take long and tell little.
    quick = settings(max_examples=examples, stateful_step_count=STEPS, phases=[Phase.generate], derandomize=False)
    try:
        run_state_machine_as_test(seeded, settings=quick)
    finally:
        print(game, dict(machine.counts))
    assert machine.counts["corrections written"] and machine.counts["post-games amended and rolled afresh"]
