"""What must hold whatever is played and however it is corrected, in every game.

WARLEDGER_STEPS sets about how many steps are taken in all, and WARLEDGER_SEED picks other ones. A step plays, corrects
or checks something. The operations that the steps add to the log are counted, and `-s` shows the counts.
"""

import copy
import os
import re
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ledger import Amend, Campaign, effects
from ledger import commands as c
from ledger import events as e
from ledger.decide.attempts import attempt
from ledger.decide.replay import alike
from ledger.games import GAMES
from ledger.log.disputes import open_disputes
from ledger.log.fold import fold
from ledger.log.refs import resolve
from ledger.rules.modifiers import modifiers
from ledger.rules.values import shown_values
from ledger.state import State
from ledger.store import MemoryStore, create_store
from ledger.words.ids import ID
from projections import log, trail
from projections.act_history import act_history
from projections.audit_flags import audit_flags
from projections.leaders import boards
from projections.narrator import Narrator
from projections.previews import preview
from projections.round_news import round_news
from tests.ledger.founding.test_next_season import as_they_stand
from tests.properties.league import EXAMPLES, League, opening, views
from tests.properties.pickers import WITH_LISTS

ALL_STEPS = int(os.environ.get("WARLEDGER_STEPS", "3600"))
STEPS = 40
ADDING = "wyrdcry with additions"
LEAGUES = {game: game for game in (*GAMES, *WITH_LISTS)} | {"a file": EXAMPLES / "mudlark.yaml", ADDING: "wyrdcry"}
rngs = st.integers(0, 2**32).map(Random)


class Season(RuleBasedStateMachine):
    game: str
    adding: bool  # the club loads rules files as it goes
    counts: Counter

    @initialize(start=st.integers(0, 3))
    def start(self, start):
        self.league = League(opening(self.game, start))
        self.remembered = []
        self.checked, self.opening = 0, len(self.league.timeline.entries)
        if self.adding:
            self.league.add_rules(Random(start))

    @property
    def campaign(self):
        return self.league.campaign

    @rule(rng=rngs, most=st.sampled_from([0, 2, 6, 1000]), waiting=st.booleans(), rolled=st.booleans())
    def fight(self, rng, most, waiting, rolled):
        self.league.fight(rng, waiting)
        if rolled:
            self.league.have_the_ledger_roll()
        self.league.answer(rng, most)

    @rule(rng=rngs)
    def fight_with_more_sides(self, rng):
        """Mostly as teams, where the game has them."""
        league = self.league
        league.welcome(rng)
        league.answer(rng)
        able = league.able(league.state)
        if able[2:]:
            league.play(rng, rng.sample(able, min(len(able), rng.randint(3, 4))), lambda report: report)
            league.answer(rng, rng.choice([3, 1000]))

    @rule(rng=rngs)
    def trade(self, rng):
        self.league.answer(rng, rng.choice([0, 5, 1000]))
        self.league.trade(rng, self.league.state.warbands.values())

    @rule(rng=rngs)
    def meddle(self, rng):
        for _ in range(4):
            self.league.meddle(rng)

    @precondition(lambda self: self.adding)
    @rule(rng=rngs)
    def add_rules(self, rng):
        self.league.add_rules(rng)

    @rule(rng=rngs)
    def take_back(self, rng):
        self.trade(rng)
        self.league.take_back(rng)

    @rule(rng=rngs)
    def correct(self, rng):
        for _ in range(3):
            self.correct_once(rng, keep=rng.random() < 0.6, cascade=rng.random() < 0.4, regret=rng.random() < 0.3)

    @rule(rng=rngs)
    def play_on_and_correct(self, rng):
        self.amending_the_latest_post_game_is_as_if_rolled_so(rng)
        self.trade(rng)
        self.meddle(rng)
        self.correct(rng)
        self.an_earlier_view_has_only_its_own_battles(rng)
        self.a_later_battle_changes_no_earlier_view(rng.getrandbits(32), early=rng.random() < 0.5)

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
            self.campaign.undo(force=True)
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
            ref, value = (renumbered(text, league.state, afresh.state.units) for text in (act.ref, act.input.value))
            if afresh.state.open_task(ref):
                afresh.campaign.do(afresh.names.exact_command(c.Answer(ref, value)))
        assert repr(afresh.picture()) == renumbered(repr(league.picture()), league.state, afresh.state.units)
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
        plan = league.campaign.plan(
            Amend(*league.names.exact([target.ref, target.input.value])), "the same", force=True
        )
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
                if not isinstance(value, int):
                    continue
                changes = [
                    (x.entry, x.delta, x.text) for x in trail(timeline, f"id:{holder.id}/{name}").changes if x.delta
                ]
                assert sum(delta for _, delta, _ in changes) == value
                if name in holder.values:
                    stored = stored_changes(timeline, holder.id, name)
                    assert [change for change in changes if change in stored] == stored
                    lasting = sum(adds.get(name, 0) for _, _, adds in modifiers(state, holder))
                    opening = [delta for _, delta, why in changes[:1] if why == "opening" and name in state.added]
                    assert sum(change[1] for change in changes if change not in stored) == lasting + sum(opening)

    @rule(rng=rngs)
    def an_earlier_view_has_only_its_own_battles(self, rng):
        """10, for whatever has been played so far."""
        timeline = self.league.timeline
        if not (reports := [report for _, report in timeline.fights()]):
            return
        chosen = rng.choice(reports)
        if chosen.round is None or rng.random() < 0.5:
            view, counted = timeline.after(chosen.battle), reports[: reports.index(chosen) + 1]
        else:
            view = timeline.after_round(chosen.round)
            counted = [r for r in reports if r.battle in view.state.battles and r.round is None]
            counted += [r for r in reports if r.round is not None and r.round <= chosen.round]
        ids = {report.battle for report in counted}
        assert set(view.state.battles) == ids
        assert all(act.origin in ids for act in view.acts if act.origin.startswith("b"))
        steps = [act for act in timeline.acts if act.origin in ids and act.ref.endswith(("/income", "/reckoning"))]
        assert {act.id for act in steps} <= {act.id for act in view.acts}
        for row in views(view)[1]:
            assert row["played"] == sum(side.warband == row["id"] for report in counted for side in report.sides)

    @rule(draw=st.integers(0, 2**32), early=st.booleans())
    def a_later_battle_changes_no_earlier_view(self, draw, early):
        """10: two warbands play round 9, before the others' round 8 or in the middle of its post-games, or never."""
        rng = Random(draw)
        self.league.welcome(rng)
        self.league.answer(rng)
        able = [warband.id for warband in self.league.able(self.league.state)]
        if len(able) < 4 or any(not battle.report for battle in self.league.state.battles.values()):
            return
        rng.shuffle(able)
        seen = [round_eight(self.league.fork(), draw, able[:2], others, early) for others in (able[2:4], [])]
        if all(seen):
            assert seen[0] == seen[1]
            self.counts["earlier views compared"] += 1

    @rule(rng=rngs)
    def everything_can_be_told(self, rng):
        timeline = self.league.timeline
        act = rng.choice([act for entry in timeline.entries for act in entry.acts])
        assert act_history(Narrator(timeline), act.id).title
        assert len(log(timeline, everything=True, kind="roll")) >= len(log(timeline, kind="roll"))
        for dispute in audit_flags(timeline, self.campaign.remarks()).disputes:
            assert resolve(timeline, dispute.ref).id in open_disputes(timeline)
        line = rng.choice(log(timeline, everything=True))
        assert resolve(timeline, line.ref) and line.played_entry <= line.entry
        assert len(audit_flags(timeline).kept) == sum(act.kept for act in timeline.acts)

    @rule(rng=rngs)
    def the_season_ends_is_corrected_and_goes_on_in_the_next(self, rng):
        league = self.league.fork()
        league.campaign.do(c.Finish(), force="it is late")
        league.correct(rng, league.some_correction(rng), keep=True)
        league.campaign.verify()
        assert all(row.value > 0 for board in boards(league.timeline) for row in board.rows)
        for round in league.state.rounds:
            round_news(Narrator(league.timeline), league.timeline.after_round(round), round)
        (after := Campaign(MemoryStore(), "Ann")).start_after(league.campaign, "Next", {}, warbands=True)
        assert as_they_stand(after.timeline) == as_they_stand(league.timeline)
        assert {replayed.verdict for replayed in after.replay()} <= {"agrees"}
        (league := League(list(after.lines()))).fight(rng)
        league.answer(rng)
        league.campaign.verify()

    @rule(draw=st.integers(0, 2**32))
    def stopping_and_resuming_gives_the_same(self, draw):
        """5"""
        resumed, rng = self.league.fork(), Random(draw)
        if any(resumed.timeline.standing_roll(question.task) for question in resumed.campaign.questions()):
            return  # the ledger may have to roll further dice, which no seed repeats
        self.league.answer(Random(draw), 3)
        for _ in range(3):
            resumed.answer(rng, 1)
            resumed = resumed.fork()
        assert resumed.picture() == self.league.picture()

    @invariant()
    def the_books_are_sound(self):
        timeline = self.league.timeline
        self.counts.update(steps=1, operations=len(timeline.entries) - max(self.checked, self.opening))
        fresh, self.checked = timeline.entries[self.checked :], len(timeline.entries)
        self.counts.update(f"{entry.command} entries" for entry in fresh)
        fights = (act.input for entry in fresh for act in entry.acts if isinstance(act.input, c.Fight))
        self.counts["battles with teams"] += sum(bool(fight.report.teams) for fight in fights)
        items = [item.id for holder in timeline.state.holders.values() for item in holder.items]
        assert len(items) == len(set(items))  # 4
        if fresh:
            self.campaign.verify()  # 9
        if any(entry.about or entry.undoes or entry.redoes for entry in fresh):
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
            if (battle := state.battles.get(act.origin)) and self.has_teams(battle) and not act.kept:
                self.no_ally_is_an_enemy(state, battle, act)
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

    def has_teams(self, battle):
        return battle.report and battle.report.teams and not battle.report.forfeit

    def no_ally_is_an_enemy(self, state, battle, act):
        side_of = {id: side.warband for side in battle.sides for id in (side.warband, *side.fought)}
        captures = [(v.subject, v.by) for v in act.events if isinstance(v, e.UnitCaptured)]
        hatreds = [(v.subject, v.condition.target) for v in act.events if isinstance(v, e.ConditionGained)]
        takedowns = [pair for side in battle.sides for pair in self.campaign.game.fallen(side)]
        for pair in (*captures, *hatreds, *takedowns):
            assert not battle.allied(*map(side_of.get, pair))

    def teardown(self):
        """6, 7 and 9"""
        if not hasattr(self, "league"):
            return
        lines = list(self.campaign.lines())
        with TemporaryDirectory() as folder:
            create_store(Path(folder, "club.warledger"), lines)
            with Path(folder, "history.jsonl").open("wb") as out:
                assert Campaign.export_history(Path(folder, "club.warledger"), out) == (len(lines), None)
            with Campaign.import_history(Path(folder, "history.jsonl"), Path(folder, "copy.warledger")) as imported:
                assert imported.head == self.campaign.head
        with patch.dict(GAMES, clear=True):
            assert views(Campaign(MemoryStore(lines), "Ann").timeline) == views(self.league.timeline)


def renumbered(text, state, units):
    """A unit that a post-game brings is numbered after its entry, which two logs need not share."""
    ids = dict(zip(state.units, units, strict=False))
    return re.sub(rf"\b{ID}", lambda id: str(ids.get(id[0], id[0])), text)


def one_of_a_kind(state):
    """What the rules give to whoever answers first: the Artifacts, the pit, the magic items and artefacts."""
    holders = state.holders.values()
    magic = (
        item.name for holder in holders for item in holder.items if "magic" in item.tags and "magic" in state.tables
    )
    artefacts = (name for holder in holders for name in holder.tallies if name.startswith("artefact"))
    return sorted([*magic, *artefacts]), [
        {holder.id: holder.tally(name) for holder in holders if holder.tally(name)} for name in ("artifacts", "pit")
    ]


def round_eight(league, draw, sides, others, early):
    """The views of round 8, if its sides went into it untouched by what the others did."""

    no_stake = {"stake": None} if early and league.state.rulebook.assets else {}

    def warbands(ids):
        return [league.state.warbands[id] for id in ids]

    def round_nine():
        rng, before = (
            Random(draw + 1),
            [views(league.timeline)[0][list(league.state.warbands).index(id)] for id in sides],
        )
        scarce = one_of_a_kind(league.state)
        # Its stake would leave round 8 another choice of stakes.
        if others and league.play(rng, warbands(others), lambda report: report | {"round": 9, **no_stake}):
            league.answer(rng, sides=warbands(others))
            league.trade(rng, warbands(others))
            league.answer(rng, sides=warbands(others))
        elif others:
            return False
        untouched = all(roster in views(league.timeline)[0] for roster in before)  # a captive's fate may touch them
        return untouched and one_of_a_kind(league.state) == scarce

    rng = Random(draw)
    if early and not round_nine():
        return None
    if not (battle := league.play(rng, warbands(sides), lambda report: report | {"round": 8})):
        return None
    if not early and not round_nine():
        return None
    league.answer(rng, sides=warbands(sides))
    seen = [league.timeline.after_round(8), *([] if early else [league.timeline.after(battle)])]
    return [renumbered(repr(views(view)), view.state, count()) for view in seen]


def stored_changes(timeline, id, name):
    changes = ((act, v) for act in timeline.acts for v in act.events if isinstance(v, e.ValueChanged))
    return [(act.entry, v.delta, v.why) for act, v in changes if (v.subject, v.value) == (id, name) and v.delta]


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


@pytest.mark.random
@pytest.mark.parametrize("league", LEAGUES)
def test_the_ten_properties_hold(league):
    machine = type("Season", (Season,), {"game": LEAGUES[league], "adding": league == ADDING, "counts": Counter()})
    examples = max(1, ALL_STEPS // len(LEAGUES) // STEPS)
    seeded = seed(int(os.environ.get("WARLEDGER_SEED", "1")))(machine)
    # Steps are driven by seeds, so shrinking would take long and tell little.
    quick = settings(max_examples=examples, stateful_step_count=STEPS, phases=[Phase.generate], derandomize=False)
    try:
        run_state_machine_as_test(seeded, settings=quick)
    finally:
        print(league, dict(machine.counts))
    assert machine.counts["corrections written"] and machine.counts["post-games amended and rolled afresh"]
    assert machine.counts["earlier views compared"]
    assert bool(machine.counts["battles with teams"]) == (not league.startswith("coasts"))
