import pytest

from tests.ledger.games.noctvale.retinues import Retinues


@pytest.fixture
def club():
    return Retinues()
