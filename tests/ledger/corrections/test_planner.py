import pytest
from msgspec.structs import replace

from cli.terminal.remedies import ruling_command
from ledger import Amend, Insert, Refusal, Reinstate, Reopen, Retract
from ledger import commands as c
from ledger.games.wyrdcry import GAME, book, income
from projections import log, rosters
from projections.audit_flags import audit_flags
from projections.previews import preview
from tests.club import Club, refused, second_battle


def first_report(favour):
    reavers = {"favour": favour, "absent": ["Otto", "Pip"], "out_of_action": {"Greta": "Nib"}}
    return {"winner": "Reavers", "sides": {"Reavers": reavers, "Rats": {"absent": ["Gnaw"]}}}


@pytest.fixture
def club(club):
    """After b1: Greta has a Crippled Leg, and the Reavers 635 gc."""
    club.campaign.battle(first_report(4))
    club.answer("Greta/injury", 22)
    club.answer("Reavers/bonus-xp", "Hans")
    club.answer("Rats/bonus-xp", "Skit")
    return club


def shown(club, correction, answers=None, **options):
    return preview(club.timeline, club.campaign.plan(correction, "misread", answers, **options))


DIES = Amend("b1/Greta/injury", "11"), {"Greta/gear": "1"}


def test_a_plan_writes_nothing_and_says_what_would_change(club):
    head = club.campaign.head
    [changes] = shown(club, Amend("Greta/injury", "45")).changes
    assert changes.lines == ["Greta: Move 3 → 5, no longer has Crippled Leg"]
    assert (club.campaign.head, club["Greta"].move) == (head, 3)


def test_a_question_that_later_steps_wait_on_must_be_answered(club):
    assert shown(club, DIES[0]).questions[0].startswith("Greta's gear in b1 (b1/Greta/gear)")
    with pytest.raises(Refusal):
        club.correct(DIES[0])


def test_a_question_that_nothing_waits_on_stays_open(club):
    second_battle(club, out_of_action={"Greta": None})
    club.answer("Greta/injury", 45)
    club.correct(Amend("b2/Greta/injury", "13"))
    assert club.open() == {"Greta/surgeon"}


def test_a_step_that_returns_does_not_reuse_its_answer(club):
    club.correct(*DIES)
    club.correct(Amend("Greta/injury", "45"))
    assert shown(club, DIES[0]).questions


def test_a_preview_never_rolls(club):
    with pytest.raises(Refusal, match="never rolls"):
        club.campaign.plan(Amend("Greta/injury", "roll"), "again")


def test_the_ledgers_roll_is_amended_only_by_force(club):
    second_battle(club, out_of_action={"Pip": None})
    club.answer("Pip/injury", "roll")
    with refused(Refusal, "--force"):
        club.correct(Amend("Pip/injury", "6"))
    club.correct(Amend("Pip/injury", "6"), force=True)
    assert "ledger has rolled" in audit_flags(club.timeline).waivers[0].text


def test_fielding_the_dead_is_one_sentence_with_a_ruling_as_the_way_out(club):
    second_battle(club)
    club.battle("Rats", Reavers={"absent": ["Hans", "Otto", "Pip"]}, Rats={"absent": ["Skit", "Gnaw"]})
    seen = shown(club, *DIES)
    assert seen.conflicts[-1] == "Greta would be dead, but fought in b2 and b3."
    assert list(map(ruling_command, seen.rulings)) == [
        "warledger ruling Greta --status dead --about b1/Greta/injury --reason misread"
    ]


def test_the_dead_stay_dead_and_their_shopping_goes_to_the_stash(club):
    club.buy("Greta", "Helmet", 10)
    second_battle(club)
    club.correct(*DIES, keep=True)
    assert (club["Greta"].status, club["Greta"].xp, club["Greta"].items) == ("dead", 0, [])
    assert (club["Reavers"].items, club["Reavers"].gold) == (["Helmet"], 725)
    assert {each.verdict for each in club.campaign.replay()} == {"agrees", "kept"}


def test_correcting_back_restores_what_was_dropped_and_lifts_the_waivers(club):
    club.buy("Greta", "Helmet", 10)
    second_battle(club)
    before = rosters(club.timeline)
    club.correct(*DIES, keep=True)
    club.correct(Amend("b1/Greta/injury", "22"))
    assert rosters(club.timeline) == before
    assert not audit_flags(club.timeline).waivers and not audit_flags(club.timeline).kept


@pytest.mark.parametrize(("cascade", "gold"), [(False, 495 + 200 + 100), (True, 495 + 200 + 160)])
def test_later_battles_stand_as_played_unless_it_cascades(club, cascade, gold):
    second_battle(club)
    club.correct(Amend("b1", report=first_report(11)), cascade=cascade)
    assert club["Reavers"].gold == gold
    assert [kept.ref for kept in audit_flags(club.timeline).kept] == ["b2/Reavers/income"] * (not cascade)


def test_what_was_kept_can_be_cascaded_later(club):
    second_battle(club)
    club.correct(Amend("b1", report=first_report(11)))
    club.correct(Amend("b1", report=first_report(11)), cascade=True)
    assert club["Reavers"].gold == 855


def test_a_rulings_set_stays_a_difference(club):
    club.set("Reavers", gold=700)
    club.correct(Amend("b1", report=first_report(3)), cascade=True)
    assert club["Reavers"].gold == 660


def test_a_check_that_fails_is_listed_and_is_no_conflict(club):
    club.do(c.Check("Reavers", {"gold": "635"}))
    assert "595" in shown(club, Amend("b1", report=first_report(3))).checks[0]
    club.correct(Amend("b1", report=first_report(3)))
    assert len(audit_flags(club.timeline).checks) == 1


def test_overspending_is_kept_as_a_debt(club):
    club.buy("Otto", "Relic", 630)
    assert "Relic" in shown(club, Amend("b1", report=first_report(3))).conflicts[0]
    club.correct(Amend("b1", report=first_report(3)), keep=True)
    assert club["Reavers"].gold == -35
    assert [debt.ref for debt in audit_flags(club.timeline).debts] == ["Reavers/gold"]


def test_structure_cannot_be_kept(club):
    bought = club.buy("Otto", "Spear", 15).entry.number
    sold = club.do(c.Sell("Otto", "Spear")).entry.number
    [impossible] = shown(club, Retract(str(bought)), keep=True).impossible
    assert f"entry {sold}" in impossible and "Spear" in impossible


def test_a_ransom_of_somebody_never_captured_cannot_be_kept(club):
    club.correct(Amend("Greta/injury", "62"), {"Greta/ransom": "later"})
    club.do(c.Ransom("Greta", "gold"))
    assert "not a captive" in shown(club, Amend("b1/Greta/injury", "45"), keep=True).impossible[0]


def test_two_living_units_cannot_share_a_name(club):
    club.correct(*DIES)
    club.recruit("Reavers", "Greta", "hero", 10)
    assert (
        "name Greta is taken"
        in shown(
            club, Amend(f"b1/{rosters(club.timeline, everyone=True)[0].units[1].id}/injury", "45"), keep=True
        ).impossible[0]
    )


def test_a_revived_unit_joins_no_later_battle(club):
    club.correct(*DIES)
    second_battle(club)
    club.correct(Amend("b1/Greta/injury", "45"), cascade=True)
    assert club["Greta"].xp == 1


def test_a_step_is_never_retracted(club):
    with pytest.raises(Refusal, match="amended, never retracted"):
        club.correct(Retract("Greta/injury"))


def test_a_retracted_battle_comes_back_whole_and_its_number_is_not_reused(club):
    before = rosters(club.timeline)
    club.correct(Retract("b1"))
    assert club["Reavers"].gold == 495
    club.correct(Reinstate("b1"))
    assert rosters(club.timeline) == before
    club.correct(Retract("b1"))
    club.battle("draw", Reavers=None, Rats=None)
    assert list(club.state.battles) == ["b2"]


def test_a_late_battle_takes_its_place(club):
    report = {"winner": "Rats", "sides": {"Reavers": {"absent": ["Hans"]}, "Rats": {"absent": ["Skit", "Nib"]}}}
    club.correct(Insert(report, "b1"), {"Reavers/bonus-xp": "Otto"})
    assert list(club.state.battles) == ["b2", "b1"]
    assert rosters(club.timeline.after("b2"))[0].values["gold"] == 595


def test_a_battle_can_go_before_one_that_was_itself_entered_late(club):
    forfeit = {"winner": "Rats", "forfeit": True, "sides": ["Reavers", "Rats"]}
    for before in ("b1", "b2", "b1"):
        club.correct(Insert(forfeit, before))
    assert list(club.state.battles) == ["b3", "b2", "b4", "b1"]


def test_undoing_a_post_game_takes_its_trading_along(club):
    club.recruit("Reavers", "Kurt", cost=50)
    club.do(c.Rename("Kurt", "Curt"))
    club.buy("Skit", "Knife", 5)
    club.correct(Reopen("b1", "Reavers"))
    assert (club["Reavers"].gold, club["Rats"].gold, len(club["Reavers"].units)) == (495, 855, 5)
    assert club.open() == {"Greta/injury"}
    assert [line.status for line in log(club.timeline, kind="roll", everything=True)] == ["unused"]


def test_a_plan_is_not_written_once_the_log_has_moved(club):
    plan = club.campaign.plan(Amend("Greta/injury", "45"), "misread")
    club.buy("Otto", "Spear", 15)
    with pytest.raises(Refusal, match="since this preview"):
        club.campaign.apply(plan)


def test_an_amendment_ends_the_dispute_about_it(club):
    club.do(c.Dispute("Greta/injury", "cocked"))
    club.correct(Amend("Greta/injury", "45"))
    assert not audit_flags(club.timeline).disputes
    club.campaign.undo()
    assert audit_flags(club.timeline).disputes


def test_a_rule_changed_by_a_release_never_reaches_into_the_past(club, monkeypatch):
    second_battle(club)
    before = rosters(club.timeline)

    def richer(step):
        income.income(step)
        income.effects.change(step, step.warband, book.GOLD, 7, "a new rule")

    monkeypatch.setitem(GAME.steps, "income", richer)
    assert rosters(club.timeline.known_at(len(club.timeline.entries))) == before
    differing = [each.act.ref.rpartition("/")[2] for each in club.campaign.replay() if each.verdict == "differs"]
    assert differing == ["income"] * 4
    club.correct(Amend("b1/Greta/injury", "45"), cascade=True)
    assert [warband.values for warband in rosters(club.timeline)] == [warband.values for warband in before]
    club.correct(Retract("b2"))
    club.correct(Reinstate("b2"))
    assert [warband.values for warband in rosters(club.timeline)] == [warband.values for warband in before]
    assert "left alone" in shown(club, Amend("b1", report=first_report(11)), cascade=True).kept[0]
    club.correct(Amend("b1", report=first_report(11)), cascade=True)
    assert not audit_flags(club.timeline).kept


def test_a_reworded_cause_is_no_difference(club, monkeypatch):
    def reworded(step):
        income.income(step)
        step.events[:] = [replace(event, why="other words") for event in step.events]

    monkeypatch.setitem(GAME.steps, "income", reworded)
    assert {each.verdict for each in club.campaign.replay()} == {"agrees"}


def test_a_waiver_does_not_cover_a_deeper_debt_or_a_worse_fate(club):
    relic = club.buy("Otto", "Relic", 630).entry.number
    second_battle(club)
    club.correct(Amend("b1", report=first_report(3)), keep=True)
    assert shown(club, Amend("5", options={"cost": "200"})).writable is False
    assert shown(club, Amend(str(relic), options={"cost": "620"})).writable
    club.correct(Amend("b1/Greta/injury", "15"), keep=True)
    assert shown(club, *DIES).conflicts == ["Greta would be dead, but fought in b2."]


def test_an_answer_given_along_knows_todays_names_and_replaces_only_if_nothing_asks(club):
    club.do(c.Rename("Greta", "Gretel"))
    club.correct(Amend("b1/Gretel/injury", "11"), {"Gretel/gear": "1"})
    club.correct(Amend("b1/Gretel/injury", "12"), {"Gretel/gear": "5"})
    assert club["Reavers"].items == ["Sword"]


def test_a_question_open_since_before_the_corrected_act_can_be_answered_along(club):
    club.correct(Retract("b1"))
    club.correct(Reinstate("b1"))
    report = {"winner": "draw", "sides": {"Reavers": {"absent": ["Hans"]}, "Rats": {"absent": ["Skit", "Nib"]}}}
    club.correct(Insert(report, "b1"), {"Reavers/bonus-xp": "Otto"})
    club.correct(Retract("b1"))
    club.correct(Reopen("b2", "Reavers"))
    club.correct(Reinstate("b1"), {"b2/Reavers/bonus-xp": "Pip"})
    assert (club["Pip"].xp, club["Otto"].xp) == (3, 2)


def test_an_item_amended_into_another_was_never_there_to_sell(club):
    bought = club.buy("Otto", "Spear", 15).entry.number
    club.do(c.Sell("Otto", "Spear"))
    assert shown(club, Amend(str(bought), options={"item": "Bow"}), keep=True).impossible


def test_a_suggested_ruling_takes_no_more_than_there_is(club):
    club.buy("Otto", "Relic", 630)
    [ruling] = shown(club, Amend("b1", report=first_report(3))).rulings
    assert "--add gold=-5,favour=-1 " in ruling_command(ruling)


def test_a_doom_roll_stays_with_its_cause_when_the_numbering_shifts():
    club = Club("noctvale")
    for warband, unit in (("Lanterns", "Bram"), ("Crows", "Mora")):
        club.found(warband)
        club.recruit(warband, unit, "leader")
    club.battle("Lanterns", {"location": "ruins"}, Lanterns={"out_of_action": ["Bram"]}, Crows=None)
    for question, value in (("Bram/casualty", 5), ("Lanterns/survival", 2), ("Bram/doom", 3)):
        club.answer(question, value)
    club.correct(Amend("Bram/casualty", "2"), {"Bram/doom": "9"})
    assert [held.name for held in club.state.units[club["Bram"].id].conditions] == ["Chest Wound", "Crippled"]
    club.correct(Amend("Bram/casualty", "5"))
    assert club["Bram"].conditions == ["Crippled"]


def test_a_second_find_leaves_the_first_as_it_was_rolled():
    club = Club("blightmeer")
    for warband in ("Swords", "Ghouls"):
        club.found(warband)
    club.battle("Swords", Swords={"treasure": 1}, Ghouls=None)
    for slot, value in (("income", "20,5"), ("loot-table", 1), ("loot", 13)):
        club.answer(f"Swords/{slot}", value)
    club.correct(Amend("Swords/income", "20,20"), {"Swords/loot-table": "14", "Swords/loot": "8"})
    assert club["Swords"].items == ["Elven Cloak", "Training Manual"]
