import pytest


@pytest.fixture
def played(hall):
    """Greta has a Crippled Leg from b1, whose post-games are finished."""
    hall.club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats={})
    for question, value in (("Greta/injury", 22), ("Reavers/bonus-xp", "Hans"), ("Rats/bonus-xp", "Skit")):
        hall.club.answer(question, value)
    return hall


@pytest.fixture
def cy(hall):
    return hall.phone("organiser")
