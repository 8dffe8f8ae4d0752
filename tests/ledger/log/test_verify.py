import pytest
from msgspec.structs import replace

from ledger import Campaign, Damaged, Refusal, Retract
from ledger import commands as c
from ledger.store import MemoryStore, create_store
from projections.fairness import dice
from tests.club import Club
from tests.ledger.store.places import body_of, exported, rechained


def forged(club, honest, false):
    return Campaign(
        MemoryStore(rechained(body_of(line).replace(honest, false) for line in club.campaign.lines())), "Ann"
    )


def test_verify_and_export_name_the_same_entry(club, tmp_path):
    bought = club.buy("Otto", "Spear", 15).entry.number
    club.buy("Otto", "Bow", 20)
    campaign = forged(club, b'"holder":"u6","item":"Spear"', b'"holder":"u99","item":"Spear"')
    with pytest.raises(Damaged, match=f"at entry {bought}: its command names a holder"):
        campaign.verify()
    create_store(tmp_path / "forged.warledger", campaign.lines())
    assert exported(tmp_path / "forged.warledger")[1].damage.entry == bought


def test_a_correction_that_leaves_a_sale_without_its_purchase_is_the_damage(club):
    bought = club.buy("Otto", "Spear", 15).entry.number
    club.do(c.Sell("Otto", "Spear"))
    noted = club.do(c.Note("Otto", "tall")).entry.number
    retraction = club.correct(Retract(str(noted))).entry.number
    club.do(c.Note("Otto", "short"))
    with pytest.raises(Damaged, match=f"at entry {retraction}: Otto has no Spear"):
        forged(club, b'"struck":["%d"]' % noted, b'"struck":["%d"]' % bought).verify()


def test_undone_operations_are_checked_on_the_state_that_they_had(club):
    for _ in range(2):
        club.recruit("Reavers", "Wat", cost=1)
        club.buy("Wat", "Spear", 15)
        for move in ("undo", "undo", "redo", "redo", "undo", "undo"):
            getattr(club.campaign, move)()
    assert club.campaign.verify() == 0
    with pytest.raises(Damaged, match="the name Hans is taken"):
        forged(club, b"Wat", b"Hans").verify()


def test_an_undo_does_not_return_to_an_unsound_account(club):
    club.correct(Retract(str(club.recruit("Reavers", "Wat", cost=1).entry.number)))
    campaign = forged(club, b"Wat", b"Hans")
    with pytest.raises(Refusal, match="would not be sound: the name Hans is taken"):
        campaign.undo()


def test_nothing_is_written_that_would_not_verify(club):
    plan, head = club.campaign.plan(Retract("5"), "never hired"), club.campaign.head
    plan.broken.clear()
    plan.entry = replace(plan.entry, struck=("5",))
    with pytest.raises(Refusal, match="would not be sound"):
        club.campaign.apply(plan)
    assert club.campaign.head == head


def test_one_die_of_66_sides_is_no_d66():
    club = Club("noctvale", surgery_xp_die=66)
    for warband, names in (("Herons", "Maud Tib"), ("Voles", "Rask")):
        club.found(warband)
        for name in names.split():
            club.recruit(warband, name)
    club.rule("Tib", condition=("Chest Wound",))
    club.battle("draw", Herons=None, Voles=None)
    club.answer("Herons/scavengers", "none")
    club.answer("Herons/survival", 3)
    club.perform("surgeon", "Tib", injury="Chest Wound", escort="Maud")
    club.answer("Tib/surgery", 12)
    club.answer("Tib/surgery-xp", 40)
    assert club.campaign.verify() == 0
    assert [(row.sides, row.counts[39]) for row in dice(club.timeline)] == [(66, 1)]
