import pytest

from tests.club import first_battle


@pytest.fixture
def played(hall):
    first_battle(hall.club)
    return hall


@pytest.fixture
def cy(hall):
    return hall.phone("organiser")
