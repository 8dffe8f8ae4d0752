import pytest

from ledger import Campaign, Damaged, Refusal
from ledger import commands as c
from ledger.log.entries import unseal
from ledger.store import MemoryStore, create_store
from tests.ledger.store.places import body_of, database, eventful, place, rechained, tamper

__all__ = ["database", "place"]

LAST = len(eventful())


def verify(where, receipt=""):
    with Campaign.open(where) as campaign:
        return campaign.verify(receipt)


def receipt_at(number):
    return Campaign(MemoryStore(eventful()[:number]), "Ann").receipt()


@pytest.fixture
def spring(place):
    create_store(place(), eventful())
    return place()


def rewrite(where, number, line):
    tamper(where, "UPDATE {rows} SET state = ? WHERE {entry} = ?", line, number)


@pytest.mark.parametrize("number", [1, 9, LAST])
def test_a_changed_byte_is_named(spring, number):
    rewrite(spring, number, eventful()[number - 1].replace(b'"Ann"', b'"Anm"'))
    with pytest.raises(Damaged, match=f"at entry {number}:"):
        verify(spring)


def test_every_byte_of_a_line_is_sealed():
    first, second, third = eventful()[:3]
    for at in range(len(second)):
        with pytest.raises(Damaged, match="at entry 2:"):
            list(unseal([first, second[:at] + bytes([second[at] ^ 1]) + second[at + 1 :], third]))


def test_a_byte_changed_in_the_file_itself_is_named(tmp_path):
    path = tmp_path / "spring.warledger"
    create_store(path, eventful())
    path.write_bytes(path.read_bytes().replace(b"Otto", b"Otta"))
    with pytest.raises(Damaged, match="at entry 6:"):  # init, Reavers, Hans, his advance, Greta, Otto
        verify(path)


def test_the_first_of_two_bad_entries_is_named(spring):
    rewrite(spring, 5, b"{}")
    tamper(spring, "DELETE FROM {rows} WHERE {entry} = 8")
    with pytest.raises(Damaged, match="at entry 5:"):
        verify(spring)


@pytest.mark.parametrize("number", [1, 9, LAST - 1])
@pytest.mark.parametrize("gap_closed", [False, True])
def test_a_removed_entry_is_named(spring, number, gap_closed):
    tamper(spring, "DELETE FROM {rows} WHERE {entry} = ?", number)
    for later in range(number + 1, LAST + 1) if gap_closed else ():
        tamper(spring, "UPDATE {rows} SET originator_version = ? WHERE {entry} = ?", later - 1, later)
    with pytest.raises(Damaged, match=f"at entry {number}:"):
        verify(spring)


@pytest.mark.parametrize(("one", "other"), [(1, 2), (9, 10), (5, LAST)])
def test_the_first_of_two_swapped_entries_is_named(spring, one, other):
    rewrite(spring, one, eventful()[other - 1])
    rewrite(spring, other, eventful()[one - 1])
    with pytest.raises(Damaged, match=f"at entry {one}:"):
        verify(spring)


def test_only_a_receipt_catches_a_shortened_log(spring):
    tamper(spring, "DELETE FROM {rows} WHERE {entry} > 16")
    assert verify(spring) == 0
    assert verify(spring, receipt_at(16)) == 16
    with pytest.raises(Refusal, match="shortened"):
        verify(spring, receipt_at(17))


def test_a_receipt_catches_a_log_that_was_shortened_and_played_on(spring):
    tamper(spring, "DELETE FROM {rows} WHERE {entry} > 16")
    with Campaign.open(spring, "Ann") as campaign:
        campaign.do(c.Answer("Greta/injury", "66"))
    with pytest.raises(Refusal, match="up to entry 17 is not the one"):
        verify(spring, receipt_at(17))


def test_only_a_receipt_catches_a_rebuilt_chain(place):
    create_store(place(), rechained(body_of(line).replace(b"Otto", b"Otta") for line in eventful()))
    assert verify(place()) == 0
    assert verify(place(), receipt_at(5)) == 5
    for number in (6, LAST):
        with pytest.raises(Refusal, match=f"up to entry {number} is not the one"):
            verify(place(), receipt_at(number))


def test_a_receipt_holds_after_later_corrections_and_however_it_is_pasted(spring):
    assert verify(spring, f"Ann, 21:04: “{receipt_at(17).upper()}”.") == 17


def test_a_receipt_that_is_cut_short_or_for_another_campaign_proves_nothing(spring, place):
    with pytest.raises(Refusal, match="not a whole receipt"):
        verify(spring, receipt_at(17)[:-1])
    with Campaign.create(place("fall"), "wyrdcry", "Fall") as fall, pytest.raises(Refusal, match="another campaign"):
        verify(spring, fall.receipt())
