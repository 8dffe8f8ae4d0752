"""Allies and teams."""

import pytest

from ledger import Amend, Refusal
from ledger import commands as c
from ledger.intake.template import recorded_template
from ledger.rules.schedule import Schedule
from projections import battles
from tests.club import Club, four_warbands, refused
from tests.ledger.games.blightmeer.swords import swords_and_ghouls
from tests.ledger.games.wyrdcry.one.bands import listed
from tests.ledger.intake.files import house_of, report

SIDES = "sides: {Herons: , Voles: , Moths: , Newts: }"
TEAMS = {"teams": [["Herons", "Moths"], ["Voles", "Newts"]]}


@pytest.fixture
def club():
    return four_warbands()


def fight(club, winner="Voles", heading=TEAMS, **herons):
    return club.battle(winner, heading, Herons=herons, Moths={}, Voles={}, Newts={})


def options(club, warband):
    return [option.label for option in club.campaign.questions(warband)[0].options]


@pytest.mark.parametrize(
    "told",
    [
        "winner: [Moths, Herons]",
        "winner: moths, herons",
        "winner: Moths and Herons",
        "winner: Moths\nteams: [[Herons, Moths]]",
        "winner: Moths\nteams: [Herons, Moths]",
        "winner: [Moths]\nTeams: [[Herons, Moths], [Voles], [Newts]]",
        "winner: Moths\nteams: {Red: [Herons, Moths], Blue: Voles}",
        "winner: Moths\nteams:\n  - Herons & Moths\n  - Voles\n  -",
    ],
)
def test_allies_win_together_however_they_are_written(club, told):
    report(club, f"{told}\n{SIDES}")
    [battle] = battles(club.timeline)
    assert (battle.winner, battle.winners, battle.teams) == ("Moths", ["Moths", "Herons"], [["Moths", "Herons"]])
    assert battle.result == "Herons and Moths beat Voles and Newts"
    assert [club[name].score for name in ("Herons", "Voles", "Moths", "Newts")] == [3, 0, 3, 0]
    assert club.timeline.entries[-1].format == 2


def test_an_unquoted_name_may_hold_a_comma(club):
    club.do(c.Rename("Voles", "Blood, Sweat & Tears"))
    report(club, "winner: [Blood, Sweat & Tears, Moths]\nsides: [Voles, Moths, Newts]")
    assert battles(club.timeline)[0].winners == ["Blood, Sweat & Tears", "Moths"]


def test_a_battle_without_allies_needs_no_later_format(club):
    report(club, f"winner: Herons\nteams:\n{SIDES}")
    assert (club.timeline.entries[-1].format, battles(club.timeline)[0].winners) == (0, ["Herons"])


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ("winner: [Herons, Voles]\nteams: [[Herons, Moths]]", "not in one team"),
        ("winner: [Herons, Voles, Moths, Newts]", "nobody would have an enemy"),
        ("winner: draw\nteams: [Herons, Voles, Moths, Newts]", "nobody would have an enemy"),
        ("winner: draw\nteams: [[Herons, Voles], [Voles, Newts]]", "Voles are listed twice"),
        ("winner: draw\nteams: [[Herons, Vols]]", "no side called “Vols”. Did you mean Voles"),
        ("winner: draw\nteams: [[Herons, [Voles]]]", "single value"),
        pytest.param(f"winner: draw\nteams: {'Voles;' * 1000}", "more than the 4 sides", id="endless"),
        ("winner: []", "say who won"),
    ],
)
def test_teams_that_make_no_sense_are_refused(club, told, cause):
    with refused(Refusal, cause):
        report(club, f"{told}\n{SIDES}")


def test_teams_hold_in_a_draw_and_allies_have_not_met(club):
    fight(club, "draw")
    assert battles(club.timeline)[0].result == "Herons and Moths drew with Voles and Newts"
    met = {"".join(sorted(club.state.name_of(id)[0] for id in pair)) for pair in Schedule(club.state).meetings()}
    assert met == {"HV", "HN", "MV", "MN"}


def test_an_ally_takes_nobody_down(club):
    with refused(Refusal, "Ysa is an ally"):
        fight(club, out_of_action={"Maud": "Ysa"})


def test_an_ally_is_no_captor_and_is_not_hated(club):
    fight(club, out_of_action=["Maud"])
    club.answer("Maud/injury", 62)
    assert options(club, "Herons") == ["Voles", "Newts"]
    club.campaign.undo()
    hatred = next(row.roll for row in club.state.tables["hero_injury"].rows if "Hatred" in row.name + row.condition)
    club.answer("Maud/injury", hatred.partition("-")[0])
    assert options(club, "Herons") == ["Rask", "Orm"]


def test_a_noctvale_ally_captures_nobody():
    club = Club("noctvale")
    for retinue, leader in (("Lamps", "Dov"), ("Crows", "Una"), ("Hares", "Pim")):
        club.found(retinue)
        club.recruit(retinue, leader, "leader")
    with refused(Refusal, "Una is an ally"):
        club.battle(["Lamps", "Crows"], Lamps={"captured": {"Dov": "Una"}}, Crows={}, Hares={})


def test_an_underdog_is_behind_its_enemies_and_not_its_allies():
    club = listed()
    club.found("Moths")
    club.recruit("Moths", "Ysa", "henchman", 60)
    club.set("Hans", renown=12)  # reputation 12, against the Rats' 1 and the Moths' 0
    behind = club.campaign.allowed.underdogs([club[name].id for name in ("Reavers", "Rats")])
    assert behind == ["Rats are underdogs: 11 reputation behind, which earns 2 bonuses."]
    sides = {"Reavers": {}, "Rats": {"underdog": ["bounty"]}, "Moths": {}}
    with refused(Refusal, "Rats were 0 reputation behind"):
        club.battle(["Reavers", "Rats"], **sides)
    club.battle(["Moths", "Rats"], **sides)


def test_blightmeers_underdog_is_behind_in_wins_and_only_in_its_newer_edition():
    for edition, told in (("0.91", []), ("0.99", ["Ghouls are underdogs: 1 win behind, which earns 25 Support."])):
        club = swords_and_ghouls(edition)
        club.battle("Swords", Swords={}, Ghouls={})
        assert club.campaign.allowed.underdogs(list(club.state.warbands)) == told


def test_a_clubs_enemy_is_no_ally_and_a_stake_goes_to_one_of_the_winners(club):
    club.do(house_of(club, "assets: {Mill: , Well: }\nsteps: {envy: [change: {gold: enemy(favour)}]}"))
    club.set("Moths", favour=9)
    club.set("Newts", favour=2)
    club.rule("Herons", asset=("Well",))
    fight(club, "Moths", TEAMS | {"stake": "Mill"})
    envy = [v for act in club.timeline.acts for v in act.events if v.why.startswith("Envy")]
    assert {club.state.name_of(v.subject): v.delta for v in envy} == {"Herons": 2, "Moths": 2, "Voles": 9, "Newts": 9}
    fight(club, "Moths", TEAMS | {"stake": "Well"})
    assert club.state.assets == {"Mill": club["Moths"].id, "Well": club["Herons"].id}


def test_an_amendment_keeps_changes_or_ends_the_teams(club):
    fight(club)
    _, before, _, told = club.campaign.as_played("b1")
    assert "teams: [[Voles, Newts], [Herons, Moths]]" in recorded_template(told, before, club.campaign.game)
    for change, winners in (
        ({"winner": "Moths"}, ["Moths", "Herons"]),
        ({"teams": "Moths,Voles; Herons,Newts"}, ["Moths", "Voles"]),
        ({"teams": ""}, ["Moths"]),
    ):
        club.correct(Amend("b1", options=change))
        assert battles(club.timeline)[0].winners == winners


@pytest.mark.parametrize("told", ["teams: [[A, B]]", "winner: [A, B]", "forfeit: true\nwinner: A, B"])
def test_flagrant_coasts_refuses_teams_with_its_reason(told):
    club = Club("coasts")
    club.do(*map(c.Found, "ABC"))
    with refused(Refusal, "Flagrant Coasts has no teams, since its results come from each side's victory points"):
        report(club, f"{told}\nsides: {{A: , B: , C: }}")
