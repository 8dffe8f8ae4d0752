import pytest

from ledger import Refusal
from ledger.intake.scalars import day, number
from tests.club import Club

BOOK = Club().state.rulebook


@pytest.mark.parametrize("typed", ["120", "120gc", "120 GC", "120.0", "120,00", "+120", "120 gold", "1.2E+02", "120+"])
def test_a_number_may_carry_its_measure(typed):
    assert number(typed, "Cost", BOOK) == 120


@pytest.mark.parametrize(("typed", "value"), [('5"', 5), ("5”", 5), ("−2", -2), ("1,000", 1000), ("1 250", 1250)])
def test_inches_minus_signs_and_thousands(typed, value):
    assert number(typed, "Move", BOOK) == value


@pytest.mark.parametrize(
    "typed", ["fifty", "5k", "1.5", "1,5", "3/4", "3-4", "2d6", "10+5", "1,0000,0", "1.25E+01", "5²"]
)
def test_what_is_no_whole_number_is_refused(typed):
    with pytest.raises(Refusal, match="Cost must be a whole number"):
        number(typed, "Cost", BOOK)


def test_a_point_before_three_digits_is_ambiguous():
    with pytest.raises(Refusal, match="ambiguous"):
        number("1.000", "Gold", BOOK)


def test_numbers_stop_at_a_billion():
    assert number("1,000,000,000", "Gold", BOOK) == 10**9
    for typed in ("1000000001", "-1000000001gc", "1e99", "9" * 5000):
        with pytest.raises(Refusal, match="beyond a billion"):
            number(typed, "Gold", BOOK)


@pytest.mark.parametrize(
    "typed",
    ["2026-03-14", "2026/3/14", "14/03/2026", "3/14/2026", "14.3.2026", "14th Mar 2026", "March 14, 2026"],
)
def test_a_date_that_can_mean_only_one_day(typed):
    assert day(typed) == day(f"{typed} 19:30") == "2026-03-14"


def test_an_ambiguous_date_names_both_days():
    assert day("04/04/2026") == "2026-04-04"
    with pytest.raises(Refusal, match="ambiguous: it may be 4 March or 3 April"):
        day("03/04/2026")


@pytest.mark.parametrize("typed", ["2026-02-30", "14/03/26", "Thursday"])
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(Refusal, match="not a date"):
        day(typed)
