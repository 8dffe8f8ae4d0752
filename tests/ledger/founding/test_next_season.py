"""A campaign that starts from the one before."""

import msgspec
import pytest

from ledger import Campaign, Retract
from ledger import commands as c
from ledger.rulebook import Catalogue, Item
from ledger.store import MemoryStore
from projections import rosters, standings, trail
from projections.leaders import boards
from tests.club import Club, four_warbands
from tests.ledger.games.blightmeer.swords import swords_and_ghouls
from tests.ledger.intake.files import house_of
from tests.properties.pickers import WITH_LISTS, season_of


def after(old, warbands=True, **house):
    club = Club(campaign=Campaign(MemoryStore(), "Ann"))
    club.warnings = club.campaign.start_after(old.campaign, "Autumn", house, warbands=warbands)
    club.campaign.verify()
    return club


def as_they_stand(timeline):
    """The active rosters, without ids, score or what is worked out from results."""
    state = timeline.state

    def plain(part):
        if isinstance(part, dict):
            return {key: plain(value) for key, value in part.items() if key not in ("id", "score", *formulas)}
        return list(map(plain, part)) if isinstance(part, list) else part

    formulas = [derived.name for derived in state.rulebook.derived if derived.formula]
    found = plain(msgspec.to_builtins([view for view in rosters(timeline) if view.status == "active"]))
    coming = {None, *(view["name"] for view in found)}
    for unit in (unit for view in found for unit in view["units"] if unit["held_by"] not in coming):
        unit.update(held_by=None, status="resting" if unit["misses"] else "ready")  # its captor stays behind
    return [view | {"units": sorted(view["units"], key=lambda unit: unit["name"])} for view in found]


@pytest.fixture
def old():
    club = four_warbands(surgeon_fee=37)
    club.do(house_of(club, "values: {tithe: {of: warband, opens: 4}}\nassets: {Mill: }\nrules: {standings: [tithe]}"))
    club.do(house_of(club, "tables: {hero_injury: [{roll: 41-56, name: Winded}]}"))
    club.do(c.Stock(Catalogue(items=(Item("Rope", cost=7),))))
    return club


def test_the_rules_and_the_catalogue_come_and_the_first_entry_holds_the_receipt(old):
    new = after(old, warbands=False, score_win=2)
    for part in ("rulebook", "tables", "item_types", "added"):
        assert getattr(new.state, part) == getattr(old.state, part)
    assert new.state.house == old.state.house | {"score_win": 2}
    assert (new.state.name, new.state.warbands, new.state.id == old.state.id) == ("Autumn", {}, False)
    [first] = new.timeline.entries
    assert old.campaign.verify(first.acts[0].events[0].follows) == len(old.timeline.entries)


def test_active_warbands_come_as_they_stand_with_no_results(old):
    old.buy("Maud", "Rope")
    old.battle("Herons", {"stake": "Mill"}, Herons={"favour": 2}, Voles={"out_of_action": {"Rask": "Maud"}})
    old.answer("Rask/injury", 22)
    old.rule("Maud", status="captive", captor="Moths")
    old.rule("Ysa", status="captive", captor="Herons")
    old.rule("Rask", status="resting")
    old.set("Moths", tithe=1)
    old.do(c.Retire("Newts"))
    new = after(old)
    assert (new["Maud"].held_by, new["Ysa"].held_by, new["Maud"].items) == ("Moths", "Herons", ["Rope"])
    assert (new["Rask"].status, new["Rask"].conditions, new["Rask"].move) == ("resting", ["Crippled Leg"], 3)
    assert (new["Herons"].favour, new["Herons"].tithe, new["Moths"].tithe) == (2, 4, 1)
    assert new.state.assets == {"Mill": new["Herons"].id}
    table = [(row.name, row.played, row.values["score"]) for row in standings(new.timeline)]
    assert table == [("Herons", 0, 0), ("Voles", 0, 0), ("Moths", 0, 0)]
    assert not any(board.rows for board in boards(new.timeline)) and not new.warnings
    assert [change.delta for change in trail(new.timeline, "Herons/gold").changes] == [old["Herons"].gold]
    new.rule("Rask", remove_condition=("Crippled Leg",))
    assert new["Rask"].move == 5


def test_a_debt_comes_too_and_an_open_question_is_warned_of(old):
    old.do(c.Buy("Maud", "Crown", 1000), force="on credit")
    old.battle("Moths", Moths={}, Newts={"out_of_action": ["Orm"]})
    new = after(old)
    assert (new["Herons"].gold, new.open()) == (-100, set())
    assert new.warnings[0].startswith("Newts have open questions in Test club.")


def test_one_warband_that_came_can_be_struck_out(old):
    new = after(old)
    new.correct(Retract(new["Voles"].id[1:]))
    assert [row.name for row in standings(new.timeline)] == ["Herons", "Moths", "Newts"]


def test_a_veterans_first_battle_of_the_season_is_not_its_first():
    old = swords_and_ghouls()
    old.battle("Swords", Swords={}, Ghouls={})
    old.set("Swords", gold=80)
    old.found("Fresh")
    old.recruit("Fresh", "Pup", "leader", 75)
    new = after(old)
    new.battle("Swords", Swords={}, Fresh={})
    lost = [event for event in new.timeline.entries[-1].acts[0].events if "unspent" in event.why]
    assert [(event.subject, event.delta) for event in lost] == [(new["Fresh"].id, -425)]


@pytest.mark.parametrize("game", ["wyrdcry", "noctvale", "coasts", "blightmeer", "mordheim", *WITH_LISTS])
def test_every_games_season_goes_on_in_the_next(game):
    season = season_of(game, 3)
    old = Club(campaign=season.play(4, 5))
    new = after(old)
    assert as_they_stand(new.timeline) == as_they_stand(old.timeline)
    counts = [
        [
            sorted(u.tallies.values())
            for w in club.state.warbands.values()
            if w.status == "active"
            for u in (w, *w.units)
        ]
        for club in (old, new)
    ]
    assert counts[0] == counts[1]
    for warband in new.state.warbands.values():
        ranks = {name.removeprefix("rank of ") for name in warband.tallies if name.startswith("rank of ")}
        assert ranks <= {held.id for held in warband.conditions}
    season.campaign = new.campaign
    season.play_round(4, 1)
    assert {replayed.verdict for replayed in new.campaign.replay()} == {"agrees"}
