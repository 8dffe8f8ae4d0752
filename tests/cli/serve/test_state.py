"""Nobody waits for the organiser's slow pages."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from cli.serve.state import MOST_DOWNLOADS
from tests.cli.serve.held_up import PATIENCE, held_up


@pytest.mark.parametrize(
    ("slow", "address"),
    [
        ("ledger.Campaign.export_history", "/desk/export.jsonl"),
        ("cli.serve.views.organiser.export.write_export", "/desk/export.html"),
        ("cli.serve.views.organiser.export.roster_sheets", "/desk/print"),
        ("ledger.Campaign.remarks", "/desk?look=1"),
        ("ledger.Campaign.as_played", "/desk/correct?ref=2"),
    ],
)
def test_the_other_pages_are_served_meanwhile(hall, slow, address):
    cy, ann = hall.phone("organiser"), hall.phone("Ann")
    with ThreadPoolExecutor() as pool:
        with held_up(slow) as begun:
            waiting = pool.submit(cy.get, address)
            assert begun.wait(PATIENCE)
            for other in ("/warbands/w2", "/standings", "/log", "/pulse?seen=1"):
                assert pool.submit(ann.get, other).result(PATIENCE).status == 200
            assert not waiting.done()
        assert waiting.result().status == 200


def test_one_download_too_many_is_refused_and_the_rest_arrive(hall):
    phones = [hall.phone("organiser") for _ in range(MOST_DOWNLOADS + 1)]
    with ThreadPoolExecutor(len(phones)) as pool:
        with held_up("cli.serve.views.organiser.export.write_export"):
            downloads = [pool.submit(phone.get, "/desk/export.csv") for phone in phones]
            assert "still being made" in next(as_completed(downloads, PATIENCE)).result().text
        assert sorted(download.result().status for download in downloads) == [200] * MOST_DOWNLOADS + [422]
    assert phones[0].get("/desk/export.csv").status == 200
