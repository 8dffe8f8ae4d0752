from typing import get_args

import pytest

from cli.terminal.remedies import WORDING, worded
from ledger import Refusal
from ledger.errors import Remedy, Way


def test_the_terminal_words_every_remedy():
    assert set(WORDING) == set(get_args(Way))


def test_a_refusal_gives_its_cause_in_words_and_the_terminal_adds_what_to_type(club):
    club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats={})
    with pytest.raises(Refusal) as refused:
        club.buy("Otto", "Rope", 1)
    cause = "Reavers have not reached the trading step: answer Greta's injury in b1 first."
    assert str(refused.value) == cause
    assert refused.value.remedies == (Remedy("answer", "b1/Greta/injury", club["Reavers"].id), Remedy("overrule"))
    assert worded(refused.value).splitlines() == [
        cause,
        "To answer: warledger answer b1/Greta/injury VALUE",
        'The organiser can overrule this with --force --reason "…".',
    ]


def test_a_name_in_a_remedy_stays_one_word_in_a_shell():
    assert worded(Refusal("No.", Remedy("audit", "$(Ann) {x}/gold"))).endswith("audit '$(Ann) {x}/gold'")
