import pytest

from ledger import Refusal, Reopen
from ledger import commands as c
from projections.audit_flags import audit_flags


def test_undo_and_redo_walk_a_stack_that_a_new_operation_clears(club):
    club.buy("Otto", "Spear", 15)
    club.buy("Otto", "Bow", 20)
    club.campaign.undo()
    club.campaign.undo()
    club.campaign.redo()
    assert club["Otto"].items == ["Spear"]
    club.buy("Otto", "Hat", 1)
    with pytest.raises(Refusal, match="nothing to redo"):
        club.campaign.redo()


def test_the_entries_of_a_kind_keep_up_with_the_log_and_with_what_is_in_force(club):
    def notes():
        return [(entry.number - before, club.timeline.in_force(entry)) for entry in club.timeline.entries_of("note")]

    before = len(club.timeline.entries)
    assert notes() == []
    club.do(c.Note("Otto", "one"))
    club.do(c.Note("Otto", "two"))
    club.campaign.undo()
    assert notes() == [(1, True), (2, False)]
    club.do(c.Note("Otto", "three"))
    assert notes() == [(1, True), (2, False), (4, True)]


def test_the_start_cannot_be_undone(club):
    for _ in club.timeline.done[1:]:
        club.campaign.undo()
    with pytest.raises(Refusal, match="nothing left"):
        club.campaign.undo()


def test_another_persons_operation_needs_force(club):
    club.buy("Otto", "Spear", 15)
    club.campaign.actor = "Bo"
    with pytest.raises(Refusal, match="Ann's"):
        club.campaign.undo()
    club.campaign.undo(force=True)
    assert club["Otto"].items == []


def test_redo_reverses_an_undone_post_game_once(club):
    club.battle("draw", Reavers=None, Rats=None)
    club.answer("Reavers/bonus-xp", "Hans")
    club.correct(Reopen("b1"))
    club.campaign.redo()
    assert club["Reavers"].gold == 595
    with pytest.raises(Refusal):
        club.campaign.redo()


def test_the_ledgers_roll_stands_after_an_undo(club):
    club.battle("draw", Reavers={"out_of_action": {"Greta": None}}, Rats=None)
    faces = club.answer("Greta/injury", "roll").entry.acts[0].input.value
    club.campaign.undo()
    with pytest.raises(Refusal, match="ledger has rolled"):
        club.answer("Greta/injury", faces)
    assert club.answer("Greta/injury", "roll").entry.acts[0].input.value == faces
    club.campaign.undo()
    club.answer("Greta/injury", 45, force="agreed at the table")
    assert "agreed at the table" in audit_flags(club.timeline).waivers[0].text


def test_a_player_takes_back_their_own_operation_behind_anothers(club):
    mine = club.buy("Otto", "Spear", 15).entry.number
    club.campaign.actor = "Bo"
    club.buy("Skit", "Knife", 5)
    club.campaign.actor = "Ann"
    club.campaign.take_back(mine)
    assert (club["Otto"].items, club["Skit"].items) == ([], ["Knife"])


def test_nothing_is_taken_back_from_under_a_later_act(club):
    mine = club.battle("draw", Reavers=None, Rats=None).entry.number
    club.campaign.actor = "Bo"
    club.answer("Rats/bonus-xp", "Nib")
    club.campaign.actor = "Ann"
    with pytest.raises(Refusal, match="depends"):
        club.campaign.take_back(mine)


def test_a_key_acts_once_even_after_an_undo(club):
    order = c.Buy("Otto", "Spear", 15)
    first = club.do(order, key="tap")
    club.campaign.undo()
    again = club.do(order, key="tap")
    assert (again.written, again.entry.number, club["Otto"].items) == (False, first.entry.number, [])
