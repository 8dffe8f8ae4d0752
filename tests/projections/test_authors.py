"""After a correction, what was played stays under the name of whoever played it."""

from datetime import UTC, datetime, timedelta
from io import BytesIO
from itertools import count

import pytest

from ledger import Amend, Campaign, Reinstate, Retract
from ledger import commands as c
from ledger.store import MemoryStore
from projections import log, trail
from projections.act_history import act_history
from projections.audit_flags import audit_flags
from projections.export.grids import write_csv
from projections.narrator import Narrator
from tests.club import Club


@pytest.fixture
def club(club):
    """Bo has entered b1, a purchase and b2, a day apart each. Cy, the organiser, is about to correct b1."""
    days = (datetime(2026, 3, 1, tzinfo=UTC) + timedelta(days=day) for day in count())
    club = Club(campaign=Campaign(MemoryStore(list(club.campaign.lines())), "Bo", lambda: next(days)))
    club.battle("Reavers", Reavers={"favour": 4, "out_of_action": ["Greta"]}, Rats=None)
    for question, value in (("Greta/injury", 22), ("Reavers/bonus-xp", "Hans"), ("Rats/bonus-xp", "Skit")):
        club.answer(question, value)
    club.bought = club.do(c.Buy("Greta", "Relic", 630), reason="a birthday").entry
    club.fought = club.battle("Rats", Reavers={"absent": ["Hans"]}, Rats={"absent": ["Skit"]}).entry
    club.answer("Reavers/bonus-xp", "Otto")
    club.campaign.actor = "Cy"
    return club


def signed(line):
    return line.entry, line.actor, line.at, line.played_entry, line.author, line.played_at, line.mark


def test_a_purchase_kept_as_a_debt_stays_the_players_in_every_view(club):
    fix, bought = club.correct(Amend("b1", options={"Reavers.favour": "3"}), keep=True).entry, club.bought
    expected = (fix.number, "Cy", fix.at, bought.number, "Bo", bought.at, f"kept as played by Cy in entry {fix.number}")
    assert signed(log(club.timeline, kind="purchase")[-1]) == expected
    assert [signed(change) for change in trail(club.timeline, "Reavers/gold").changes if change.delta == -630] == [
        expected
    ]
    [moment, correction] = act_history(Narrator(club.timeline), str(bought.number)).moments
    assert (signed(moment), moment.status, moment.reason, correction.author) == (expected, "", "a birthday", "Cy")
    assert log(club.timeline, kind="purchase", everything=True)[-1].mark == expected[-1]
    write_csv(club.timeline, out := BytesIO())
    [row] = [line for line in out.getvalue().decode().splitlines() if "Relic bought" in line]
    assert row.startswith(f"{bought.number},2026-03-05 00:00:00,Bo,") and row.endswith(f"a birthday,{expected[-1]}")


def test_a_report_kept_with_a_dead_fighter_is_not_called_replaced(club):
    club.correct(Amend("b1/Greta/injury", "11"), {"Greta/gear": "1"}, keep=True)
    moments = [moment for moment in act_history(Narrator(club.timeline), "b2").moments if moment.author == "Bo"]
    assert [(moment.ref, moment.status) for moment in moments] == [("b2", ""), ("b2/Reavers/bonus-xp", "")]
    assert "No longer applies: Greta: XP +2 (fought, stayed standing)" in moments[1].lines
    assert {line.status for line in log(club.timeline, battle="b2", everything=True)} == {"", "unused"}


def test_the_mark_says_what_each_correction_did(club):
    amended = club.correct(Amend("b1", options={"Reavers.favour": "5"})).entry.number
    marks = {line.ref: line.mark for line in log(club.timeline, battle="b1")}
    assert marks["b1"] == f"amended by Cy in entry {amended}"
    assert marks["b1/Reavers/income"] == f"worked out again by Cy in entry {amended}"
    assert marks["b1/Greta/injury"] == ""
    club.correct(Retract("b1"), keep=True)
    back = club.correct(Reinstate("b1")).entry.number
    [line] = log(club.timeline, battle="b1", kind="battle")
    assert (line.author, line.mark) == ("Bo", f"amended by Cy in entry {amended}; reinstated by Cy in entry {back}")


def test_an_undone_correction_leaves_no_mark(club):
    club.correct(Amend("b1", options={"Reavers.favour": "3"}), keep=True)
    club.campaign.undo()
    assert {line.mark for line in log(club.timeline)} == {""}
    assert [moment.author for moment in act_history(Narrator(club.timeline), str(club.bought.number)).moments] == [
        "Bo",
        "Cy",
        "Cy",
    ]


def test_a_waiver_and_a_dispute_stay_their_givers_through_an_amendment(club):
    club.campaign.actor = "Di"
    forced = club.do(c.Buy("Otto", "Crown", 5000), force="a loan").entry.number
    disputed = club.do(c.Dispute("b2", "wrong winer")).entry.number
    club.campaign.actor = "Cy"
    club.correct(Amend(str(forced), options={"item": "Tiara"}))
    club.correct(Amend(str(disputed), options={"reason": "wrong winner"}))
    found = audit_flags(club.timeline)
    assert found.waivers[0].text.endswith("Di: “a loan”") and found.disputes[0].text == "Di: “wrong winner”"


def test_corrections_are_in_the_log_without_all(club):
    club.correct(Amend("b1/Greta/injury", "45"))
    club.do(c.Note("Hans", "wrong unit"))
    club.campaign.undo()
    texts = [line.text for line in log(club.timeline, kind="correction")]
    assert texts[0] == "Amended Greta's injury in b1: “misread”" and texts[1].startswith("Undid") and len(texts) == 2
    assert log(club.timeline)[-1].text == texts[0]


@pytest.mark.parametrize(("ref", "rats"), [("b1", True), ("b1/Greta/injury", False), ("Greta/xp", False), ("5", False)])
def test_a_warbands_log_has_the_disputes_about_it(club, ref, rats):
    club.do(c.Dispute(ref, "odd"))
    club.do(c.Uphold(ref, "even"))
    assert len(log(club.timeline, warband="Reavers", kind="dispute")) == 2
    assert len(log(club.timeline, unit="Greta", kind="dispute")) == 2
    assert len(log(club.timeline, warband="Rats", kind="dispute")) == 2 * rats
    assert len(log(club.timeline, battle="b1", kind="dispute")) == 2 * ref.startswith("b1")


def test_a_warbands_log_has_the_corrections_about_it(club):
    club.correct(Amend("b1/Greta/injury", "45"))
    club.correct(Retract(str(club.bought.number)))
    club.correct(Retract("b2"))
    counts = [len(log(club.timeline, warband=warband, kind="correction")) for warband in ("Reavers", "Rats")]
    assert counts == [3, 1]


def test_each_rename_names_the_name_that_it_replaces(club):
    for old, new in (("Hans", "Bea"), ("Bea", "Cat"), ("Cat", "Bea"), ("Bea", "Dot")):
        club.do(c.Rename(old, new))
    club.campaign.undo()
    club.campaign.undo()
    texts = [line.text for line in log(club.timeline, kind="roster", everything=True)[-4:]]
    assert texts == ["Hans is renamed Bea", "Bea is renamed Cat", "Cat is renamed Bea", "Bea is renamed Dot"]
