import pytest

from tests.ledger.games.blightmeer.swords import swords_and_ghouls


@pytest.fixture
def club():
    return swords_and_ghouls()


@pytest.fixture
def revised():
    return swords_and_ghouls("0.99")
