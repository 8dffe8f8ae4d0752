"""What holds on both back ends."""

from contextlib import closing

import pytest

from ledger import Campaign, Refusal
from ledger import commands as c
from ledger.store import WriteConflict, base, create_store, open_store
from tests.ledger.store.places import eventful, stored, tamper


@pytest.mark.parametrize("page", [1, 5, len(eventful()), 2000])
def test_lines_come_back_byte_for_byte_whatever_the_page_size(place, monkeypatch, page):
    monkeypatch.setattr(base, "PAGE", page)
    create_store(place(), eventful())
    with closing(open_store(place())) as store:
        assert tuple(store.lines()) == eventful()
        assert tuple(store.lines(7)) == eventful()[7:]
        assert tuple(store.lines(len(eventful()))) == ()


def test_the_second_writer_of_a_number_is_told_so_even_with_the_same_bytes(place):
    create_store(place(), [b"one"])
    with closing(open_store(place())) as first, closing(open_store(place())) as second:
        first.append(2, [b"two"])
        with pytest.raises(WriteConflict):
            second.append(2, [b"two", b"three"])
        assert list(second.lines()) == [b"one", b"two"]


@pytest.mark.parametrize("dry_run", [False, True])
def test_a_campaign_is_never_overwritten(place, dry_run):
    create_store(place(), eventful())
    with pytest.raises(Refusal, match="exists already"):
        create_store(place(), eventful()[:3], dry_run=dry_run)
    assert stored(place()) == eventful()


def test_opening_creates_nothing(place):
    for _ in range(2):
        with pytest.raises(Refusal, match=r"There is no campaign at .*spring"):
            Campaign.open(place())


def test_campaigns_side_by_side_keep_apart(place):
    with Campaign.create(place(), "wyrdcry", "Spring") as spring, Campaign.create(place("fall"), "wyrdcry", "Fall"):
        spring.do(c.Found("Reavers"))
    assert (len(stored(place())), len(stored(place("fall")))) == (2, 1)


@pytest.mark.parametrize("written_since", [0, 1, 2])
def test_a_campaign_put_back_to_an_earlier_day_while_open_is_not_written_to(place, written_since):
    create_store(place(), eventful())
    with Campaign.open(place()) as server:
        server.do(c.Found("Crows"))
        tamper(place(), "DELETE FROM {rows} WHERE {entry} > ?", len(eventful()))
        with Campaign.open(place()) as other:
            for number in range(written_since):
                other.do(c.Found(f"Moths {number}"))
        with pytest.raises(Refusal, match="replaced while it was open"):
            server.do(c.Found("Hounds"))
    assert len(stored(place())) == len(eventful()) + written_since
