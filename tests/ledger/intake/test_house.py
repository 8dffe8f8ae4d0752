import pytest

from ledger.commands import House
from ledger.games import GAMES
from ledger.intake.house import house_file
from tests.club import Club
from tests.ledger.intake.files import house_of, places, refusal

RULES = """rules:
  surgeon_fee: 30
  favour_to_captor: false
tables:
  hero_injury:
    rows:
      - {roll: 22, change: {move: -1}}
      - {roll: 41-55, name: Flesh Wound}
      - {roll: 56, name: Blessé, gives: injury, change: {defense: -1}}
"""


@pytest.mark.parametrize("game", GAMES)
def test_the_written_file_reads_back_as_no_change(game):
    club = Club(game, standings="score,won")
    assert house_of(club, house_file(club.state)) == House()


def test_the_written_file_carries_changes_to_another_campaign(club):
    club.do(house_of(club, RULES))
    (other := Club()).do(house_of(other, house_file(club.state)))
    assert (other.state.house, other.state.tables) == (club.state.house, club.state.tables)
    assert other.state.house["surgeon_fee"] == 30


def test_changed_rows_apply_from_their_entry_on(club):
    club.battle("Reavers", Reavers={"out_of_action": ["Hans", "Greta", "Otto"]}, Rats={})
    club.answer("Hans/injury", 22)
    club.do(house_of(club, RULES))
    club.answer("Greta/injury", 22)
    club.answer("Otto/injury", 56)
    assert (club["Hans"].move, club["Greta"].move, club["Greta"].conditions) == (3, 4, ["Crippled Leg"])
    assert (club["Otto"].defense, club["Otto"].conditions) == (2, ["Blessé"])


@pytest.mark.parametrize(
    "content",
    [
        RULES.encode("utf-8-sig"),
        RULES.encode("utf-16"),
        RULES.replace("\n", "  \r\n\r\n").encode("cp1252"),
        RULES.replace("surgeon_fee: 30", "Surgeon Fee: 30gc").replace("rows", "ROWS").replace("false", "No"),
        RULES.replace("favour", "favor").replace("defense", "Defence").replace("30", "30.0").replace("-55", " – 55"),
        RULES.replace("rules:\n  surgeon_fee: 30\n  ", "surgeon_fee: 30\n").replace("    rows:\n", ""),
    ],
    ids=["byte-order mark", "UTF-16", "Windows", "letter case", "spellings", "no headings"],
)
def test_a_file_as_people_save_it_gives_the_same_result(club, content):
    assert house_of(club, content) == house_of(club, RULES)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("roll: 41-56", "roll: 41-55", "gap: no row for 56"),
        ("roll: 11-12", "roll: 11-13", "overlap: 13"),
        ("- {roll: 61, name: Robbed,", "# ", "gap: no row for 61"),
        ("roll: 11-20", "roll: 12-20", "gap: no row for 11"),
        ("roll: 41-56", "roll: 56-41", "backwards"),
        ("name: Robbed", "name: ' '", "name: this needs a value"),
        ("then: robbed", "then: mugged", "mugged"),
        ("dice: d66", "dice: 101d6", "dice cannot change"),
        ("game: wyrdcry", "game: coasts", "plays Wyrdcry"),
    ],
)
def test_a_table_must_stay_whole(club, old, new, cause):
    assert cause in refusal(house_of, club, house_file(club.state).replace(old, new))


def test_a_row_that_differs_may_not_leave_a_gap(club):
    assert "no row for 14" in refusal(house_of, club, "hero_injury: [{roll: 11-13, name: Dead, then: dies}]")


def test_every_fault_is_reported_at_once_with_its_line(club):
    text = """rules:
  surgeon_fe: 30
  bounty: lots
  bounty: 3
  hero_gear_on: 7
tables:
  henchman_injury: [{roll: 1, name: Dead}]
  hero_injury:
    - {roll: 22, chnage: {move: -1}}
    - {roll: 23, change: {mvoe: -1}}
    - {name: Lost}
"""
    assert places(refusal(house_of, club, text)) == [
        *("line 2, surgeon_fe", "line 3, bounty", "line 4, bounty", "line 5, hero_gear_on"),
        *("line 7, henchman_injury", "line 9, chnage", "line 10, mvoe", "line 11, roll"),
    ]
