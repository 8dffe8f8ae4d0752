import pytest

from tests.club import built_once
from tests.ledger.games.noctvale.retinues import Retinues

retinues = built_once(Retinues)


@pytest.fixture
def club():
    return retinues()
