from tests.ledger.scripts.crews import crews


def test_what_a_trial_keeps_goes_with_the_trial_around_it():
    state = crews().state
    with state.trial():
        with state.trial() as keep:
            state.set(state, "name", "Kept")
            keep()
            state.set(state, "name", "Tried")
        assert state.name == "Kept"
    assert state.name == "Test club"
