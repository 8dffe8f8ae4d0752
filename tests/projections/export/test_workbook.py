import csv
import io
from datetime import date, datetime

import pytest

from ledger import commands as c
from ledger.intake.rosters import read_rosters
from projections import rosters
from projections.export import workbook as writer
from tests.club import Club
from tests.projections.export.seasons import GAMES, bridge, demo, exported, records, workbook


def imported(club):
    fresh = Club(club.state.rulebook.game)
    joins, warnings, _ = read_rosters(exported(club, "xlsx"), "season.xlsx", fresh.state, fresh.campaign.game)
    fresh.do(*joins)
    return fresh, warnings


def holdings(club):
    def held(holder, items):
        values = {name: value for name, value in holder.values.items() if name != "score"}
        return holder.name, values, sorted(held.name for held in holder.conditions), sorted(map(repr, items))

    def units(warband):
        return {u.name: (held(u, u.items), u.role, u.cost, u.type, u.tags) for u in warband.units}

    return [(held(w, w.stash), w.player, w.leader, units(w)) for w in rosters(club.timeline) if w.status == "active"]


@pytest.mark.parametrize("game", GAMES)
def test_the_rosters_import_again_with_no_catalogue(game):
    fresh, warnings = imported(demo(game))
    assert holdings(fresh) == holdings(demo(game))
    assert not warnings


def test_score_stays_behind_unless_a_sheet_states_it():
    assert bridge()["Reavers"].score == 3
    fresh, _ = imported(bridge())
    assert fresh["Reavers"].score == 0
    fresh.do(*read_rosters(b"Warband,Name,Score\nMoths,Ysa,4", "a.csv", fresh.state, fresh.campaign.game)[0])
    assert fresh["Moths"].score == 4


def test_an_injury_is_not_counted_twice_by_the_round_trip():
    fresh, _ = imported(bridge())
    assert (fresh["Greta"].move, fresh["Greta"].conditions) == (3, ["Crippled Leg"])
    assert "Pip" not in [unit.name for unit in fresh.state.units.values()]


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "'=1+1", "+x", "@x", "#N/A", "007", 'Rope, 50" (long); x2', "Zoë <b>&", "a_x0041_", "b_x000D_"),
        *("Total", "Subtotal", "HEROES", "Stash", "Gold", "Name", "3x Spearman", "12 Spearmen", "Axe + Mace", "- Rope"),
        *("Tib (dead)", "Maud (leader)"),
    ],
)
def test_an_odd_name_survives_the_round_trip(club, name):
    club.recruit("Rats", name, "henchman", 5)
    club.buy("Rats", name, 5)
    club.do(
        c.Rename("Reavers", name.replace("007", "007 band")),
        c.Note("Rats", "Dead"),
        c.Note("Greta", "Killed by inches"),
    )
    assert holdings(imported(club)[0]) == holdings(club)


def test_what_a_sheet_has_no_column_for_comes_along_as_a_note(club):
    club.rule("Greta", status="captive", captor="Rats")
    club.rule("Otto", status="resting")
    fresh, _ = imported(club)
    assert (fresh["Greta"].notes, fresh["Otto"].notes) == (("Held by Rats.",), ("Misses the next battle.",))


def test_a_passing_effect_does_not_become_permanent_by_the_round_trip():
    club = Club("noctvale")
    for retinue, leader in (("Lanterns", "Dov"), ("Crows", "Una")):
        club.found(retinue)
        club.recruit(retinue, leader, "leader", 125, sa=3)
    club.battle("Lanterns", {"location": "chapel"}, Lanterns={}, Crows={})
    club.answer("Lanterns/scavengers", "none")
    club.answer("Lanterns/survival", "1,1")
    assert club["Dov"].sa == 2
    dov = imported(club)[0]["Dov"]
    assert dov.sa == 3
    assert "Sa -1 until the next battle" in dov.notes[0].replace("−", "-")


def test_a_retired_warband_is_in_the_standings_but_does_not_import_again(club):
    club.do(c.Retire("Rats"))
    assert [row["Status"] for row in records(workbook(club)["Standings"]) if row["Warband"] == "Rats"] == ["retired"]
    assert [warband.name for warband in imported(club)[0].state.warbands.values()] == ["Reavers"]


def test_numbers_and_dates_are_real():
    book = workbook(bridge())
    assert book.sheetnames == ["Standings", "Rosters", "Battles", "Events", "Dice"]
    reavers = next(row for row in records(book["Standings"]) if row["Warband"] == "Reavers")
    assert (reavers["Played"], reavers["Won"], reavers["Gold"], reavers["Score"]) == (1, 1, 495, 3)
    (battle,) = records(book["Battles"])
    assert (battle["Date"].date(), battle["Round"], battle["Winner"]) == (date(2026, 3, 14), 1, "Reavers")
    roll = records(book["Dice"])[0]
    assert [roll[key] for key in ("For", "Total", "Die 1", "Die 2", "Result")] == ["Greta", 22, 2, 2, "Crippled Leg"]
    assert isinstance(roll["Time (UTC)"], datetime)


@pytest.mark.parametrize(
    ("day", "cell"), [("0866-11-01", "0866-11-01"), ("1900-02-28", "1900-02-28"), ("1900-03-01", datetime(1900, 3, 1))]
)
def test_a_date_that_excel_cannot_count_is_text(club, day, cell):
    club.battle("Rats", {"date": day}, Reavers={}, Rats={})
    assert records(workbook(club)["Battles"])[0]["Date"] == cell


def test_no_cell_is_a_formula_or_an_error(club):
    club.do(c.Found("=SUM(A1:A9)", "#REF!"))
    cells = [cell for sheet in workbook(club) for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value in ("=SUM(A1:A9)", "#REF!")} == {"s"}
    assert not [cell for cell in cells if cell.data_type in "fe"]


@pytest.mark.parametrize("spare", [0, 1])
def test_rows_beyond_a_worksheet_go_on_in_the_next(club, monkeypatch, spare):
    whole = list(workbook(club)["Events"].values)
    monkeypatch.setattr(writer, "EXCEL_ROWS", len(whole) - spare)
    parts = [list(sheet.values) for sheet in workbook(club) if sheet.title.startswith("Events")]
    assert len(parts) == 1 + spare
    assert [whole[0], *(row for part in parts for row in part[1:])] == whole


def test_text_beyond_a_cell_is_cut_with_a_mark_and_still_imports():
    club = bridge()
    for target in ("b1", "Greta") * 4:
        club.do(c.Note(target, "n" * 10_000))
    (battle,) = records(workbook(club)["Battles"])
    assert (len(battle["Notes"]), battle["Notes"][-1]) == (32_767, "…")
    assert holdings(imported(club)[0]) == holdings(club)


def test_every_face_of_a_large_roll_is_kept(club):
    club.do(c.Roll("8d6", "a volley", "1,2,3,4,5,6,2,3"))
    (roll,) = records(workbook(club)["Dice"])
    assert (roll["Total"], roll["Die 6"], roll["More dice"]) == (26, 6, "2, 3")


def rows_of(club, delimiter=","):
    return list(csv.reader(io.StringIO(exported(club, "csv").decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_the_csv_changes_add_up_to_the_purse(club):
    club.buy("Otto", "Club", 10)
    club.campaign.undo()
    header, *rows = rows_of(club)
    events = [dict(zip(header, row, strict=True)) for row in rows]
    assert sum(int(e["Change"]) for e in events if (e["Warband"], e["Kind"]) == ("Reavers", "gold")) == 495


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "a;=1+1", 'a;"=1+1'])
def test_no_csv_cell_starts_a_formula_whatever_separator_a_spreadsheet_assumes(club, name, delimiter):
    club.do(c.Found(name, name), c.Note("Greta", f"one\n{name}\t{name}"))
    cells = [cell for row in rows_of(club, delimiter) for cell in row]
    assert any(name[-3:] in cell for cell in cells)
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@")) and not cell[1:].isdecimal()]
