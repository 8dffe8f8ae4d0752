"""Corrections, and what a club changes."""

import pytest

from ledger import Refusal
from ledger import commands as c
from ledger.corrections.requests import Amend, Reopen, Retract
from ledger.demo.season import Season
from ledger.intake.house.writing import house_file
from ledger.scripts.checks.effects import effect_faults
from projections.leaders import boards
from tests.club import refused
from tests.ledger.games.mordheim.city import bands, empty
from tests.ledger.intake.files import house_of, stock
from tests.projections.export.seasons import exported
from tests.projections.export.test_workbook import holdings


def casualties(*battles):
    """The faces of the Spearmen's injury rolls in each battle."""
    club = bands(underdog_xp=False).given("Spearmen", xp=9)
    for faces in battles:
        club.fight(out_of_action={"Spearmen": [None] * len(faces)})
        club.play("; ".join(f"Spearmen/injury={face}" for face in faces)).finish()
    return club


@pytest.mark.parametrize("cascade", [False, True])
@pytest.mark.parametrize(
    ("played", "question", "face", "meant"),
    [
        (["45"], "injury.2", 2, ["42"]),
        (["114"], "injury.3", 1, ["111"]),
        (["111"], "injury", 6, ["611"]),
        (["4", "1"], "injury", 1, ["1", "1"]),
        (["4", "11"], "injury", 1, ["1", "11"]),
        (["1", "11"], "injury", 4, ["4", "11"]),
    ],
)
def test_an_amended_casualty_is_as_if_it_had_been_rolled_so(played, question, face, meant, cascade):
    (club := casualties(*played)).correct(Amend(f"b1/Spearmen/{question}", str(face)), cascade=cascade)
    right = casualties(*meant)["Spearmen"]
    club.shows("Spearmen", count=right.count, status=right.status, items=right.items)
    assert {replayed.verdict for replayed in club.campaign.replay()} <= {"agrees", "agrees" if cascade else "kept"}


@pytest.mark.parametrize(("faces", "dead"), [("114", 2), ("111", 3), ("44", 0)])
def test_each_model_that_a_group_loses_counts_as_a_death(faces, dead):
    (board,) = (board for board in boards(casualties(faces).timeline) if board.name == "fallen")
    assert sum(row.value for row in board.rows) == dead


def test_a_groups_story_tells_its_casualties_once():
    club = bands().fight(out_of_action={"Spearmen": ["Skit", None]}).play("Spearmen/injury=1; Spearmen/injury=2")
    assert "took casualties from Skit and buried their dead" in exported(club, "html").decode()


def test_more_casualties_than_a_corrected_group_has_are_a_conflict():
    plan = casualties("4", "444").campaign.plan(Amend("b1/Spearmen/injury", "1"), "misread")
    assert [conflict.breach.rule for conflict in plan.conflicts] == ["casualties"]


@pytest.mark.parametrize(("cascade", "gold"), [(False, 500 + 55 - 15), (True, 500 + 55 - 10)])
def test_trading_stays_as_played_unless_the_amendment_cascades(cascade, gold):
    (club := casualties("4")).do(c.Sell("Reavers", "wyrdstone", 2), c.Buy("Spearmen", "Shield"))
    club.correct(Amend("b1/Spearmen/injury", "1"), cascade=cascade)
    club.shows("Reavers", gold=gold)
    club.shows("Spearmen", count=2, items=["Shield", "Spear"])


def test_a_kept_dismissal_does_not_leave_a_living_group_of_none():
    (club := casualties("4")).do(c.Dismiss("Spearmen", 2))
    plan = club.campaign.plan(Amend("b1/Spearmen/injury", "1"), "misread", keep=True)
    assert not plan.writable or plan.after.units[club["Spearmen"].id].status != "ready"


def test_shards_that_were_sold_and_never_found_are_a_conflict():
    (club := bands().explore("456")).do(c.Sell("Reavers", "wyrdstone", 3))
    assert club.campaign.plan(Amend("b1/Reavers/exploration", "1,2,3"), "misread").conflicts


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize(
    ("question", "value", "answers", "expected"),
    [
        ("exploration", "3,3,4", {}, {"wyrdstone": 2, "items": ["Sword"]}),
        ("exploration", "1,2,4", {}, {"wyrdstone": 2, "items": []}),
        ("exploration", "6,6,4", {"b1/Reavers/gold": "5"}, {"wyrdstone": 3, "gold": 505, "items": []}),
        ("corpse", "1", {"b1/Reavers/gold": "2"}, {"wyrdstone": 3, "gold": 502, "items": []}),
    ],
)
def test_an_amended_exploration_keeps_the_answers_that_still_belong(question, value, answers, expected, later):
    club = bands().explore("336").play("corpse=5").finish()
    if later:
        club.only().finish()
    club.correct(Amend(f"b1/Reavers/{question}", value), answers)
    club.shows("Reavers", **expected)
    club.replays()


def talented():
    club = bands().given("Spearmen", xp=1).only("Hans", "Spearmen")
    return club.play("Spearmen/advance=11; Spearmen/name=Pip; Spearmen/advance=5; Pip/advance=7; Pip/increase=ws")


def test_an_amendment_takes_a_talent_back_and_an_undo_restores_it():
    before = holdings(club := talented().play("exploration=1,2"))
    club.correct(Amend("b1/Spearmen/advance", "8"), {"Reavers/exploration": "6"})
    club.shows("Spearmen", count=3, a=2, s=3)
    assert [unit.name for unit in club["Reavers"].units] == ["Hans", "Greta", "Otto", "Spearmen"]
    club.replays()
    club.campaign.undo()
    assert holdings(club) == before


def test_a_talented_hero_is_renamed_by_an_amendment_and_keeps_his_past():
    (club := talented().finish().fight().finish()).buy("Pip", "Axe")
    club.correct(Amend("b1/Spearmen/name", "Pim"))
    club.shows("Pim", ws=4, xp=3, items=["Axe", "Spear"])
    club.replays()


def test_a_leader_who_turns_out_to_have_died_has_an_heir():
    club = bands().given("Otto", xp=21).fell("Hans").finish()
    club.correct(Amend("b1/Hans/injury", "11"))
    assert (club["Reavers"].leader, club["Hans"].xp, club.asked()) == ("Otto", 20, [])


def test_a_battle_kept_after_its_side_disbanded_lists_every_unit_that_could_not_have_fought():
    (club := bands("Undead", 2)).do(c.Dismiss("Greta"))
    club.fell("Hans").finish().fight().finish()
    plan = club.campaign.plan(Amend("b1/Hans/injury", "11"), "misread", keep=True)
    assert plan.after.warbands[club["Reavers"].id].status == "disbanded"
    assert ("fielding", club["Hans"].id) in {(each.breach.rule, each.breach.subject) for each in plan.conflicts}


def test_a_reopened_post_game_plays_again():
    (club := talented().finish()).do(c.Recruit("Reavers", "Spearmen"))
    club.correct(Reopen("b1", "Reavers"))
    assert (club["Spearmen"].count, club["Reavers"].gold, club.asked()) == (3, 500, ["Spearmen/advance"])


def test_a_demo_season_replays():
    (club := empty()).campaign = Season("mordheim", 1).play(4, 5)
    club.replays()


def ruled(text, club=None):
    (club := club or bands()).do(house_of(club, text))
    return club


def test_the_shipped_tables_pass_a_clubs_checks_and_read_back_as_no_change():
    club = empty()
    assert (effect_faults(club.state, club.campaign.game), house_of(club, house_file(club.state))) == ([], c.House())


def test_a_club_changes_an_injury_a_location_and_a_sub_roll():
    club = ruled("""tables:
      injury: {rows: [{roll: 41-55, name: Winded, do: [rest: 1]}]}
      location: {rows: [{roll: 11, name: Cellar, do: [change: {gold: 7}, roll: corpse]}]}
      corpse: {rows: [{roll: 3, name: Axe, do: [gain: Gromril Axe]}]}""")
    club.fell("Otto").play("Otto/injury=44; exploration=1,1; corpse=3").do(c.Sell("Reavers", "Gromril Axe"))
    assert (club["Otto"].rest, club["Reavers"].gold) == (1, 517)
    club.replays()


def test_a_price_list_changes_a_price_and_leaves_the_rest():
    stock(club := bands("Reikland").fight().finish(), "Name,Cost\nSword,12\nPistol,20\nMarksman,30\nGromril Axe,50")
    club.hire("Bows", "marksman").shows("Bows", bs=4, cost=30)
    with refused(Refusal, "rare"):
        club.buy("Otto", "Pistol")
    for hero, item in (("Hans", "Ithilmar Sword"), ("Otto", "Gromril Axe")):
        club.perform("seek", hero, item=item)
        club.play(f"{hero}/rarity=11").buy(hero, item)
    club.shows("Reavers", gold=500 - 30 - 36 - 50)


@pytest.mark.parametrize("place", ["after: injury", "after: exploration", "before: trading"])
def test_a_clubs_experience_raises_advances(place):
    club = ruled(f"steps: {{drill: {{{place}, for: henchman, do: [change: {{xp: 1}}]}}}}").fight().skip_to("advance")
    club.play("Spearmen/advance=11; Spearmen/name=Pip; Spearmen/advance=5; Pip/advance=2; Pip/skill=Dodge").skip_to()
    club.shows("Spearmen", xp=2, s=4)
    club.perform("seek", "Pip", item="Pistol")


@pytest.mark.parametrize(
    ("test", "script", "gold"), [("hero", "pick=none", 503), ("hero", "pick=Otto", 500), ("resting", "", 503)]
)
def test_a_pick_with_an_else_may_be_declined(test, script, gold):
    club = ruled(f"steps: {{watch: {{do: [{{pick: {test}, do: [rest: 1], else: [change: {{gold: 3}}]}}]}}}}")
    club.explore("1").play(script).shows("Reavers", gold=gold)
    assert (club["Otto"].rest, club.asked()) == (int(gold == 500), [])


@pytest.mark.parametrize(("count", "role"), [(3, "henchman"), (1, "hero")])
def test_a_clubs_step_promotes_only_a_group_of_one(count, role):
    club = ruled("steps: {drill: {for: henchman, do: [role: hero]}}").given("Spearmen", count=count)
    club.fight().finish().shows("Spearmen", role=role, count=count)


def test_a_kept_step_leaves_out_its_part_for_a_hero_who_never_joined():
    club = ruled("steps: {watch: {do: [{pick: hero, do: [roll: jewelsmith, rest: 1]}, change: {gold: 3}]}}").explore(
        "1"
    )
    joined = club.do(c.Recruit("Reavers", "Odo", role="hero", cost=0), force="late").entry
    club.play("pick=Odo").correct(Retract(str(joined.number)), keep=True)
    club.play("jewelsmith=3").shows("Reavers", gold=503, items=["Jewel"])
