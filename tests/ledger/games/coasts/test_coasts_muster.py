import pytest

from ledger import commands as c
from ledger.errors import Refusal
from ledger.events import DiceRolled
from tests.club import refused
from tests.ledger.games.coasts.companies import wolves_and_ravens
from tests.ledger.intake.files import house_of

REFUSALS = {"Archers/refusal", "Ulf/refusal"}
RESOLVES = {"Archers/resolve", "Ulf/resolve"}


def mustered(wolves=(), ravens=(), fame=4, glory=4, **house):
    """With these traits, against Ravens of this Fame and Glory."""
    club = wolves_and_ravens(**house)
    club.grant("Wolves", *wolves)
    club.grant("Ravens", *ravens)
    club.set("Ravens", fame=fame)
    club.set("Cadoc", glory=glory)
    club.muster()
    return club


def wolves_asked(club):
    return {ref for ref in club.open() if ref.split("/")[0] in ("Archers", "Ulf", "Huscarls", "Ragna")}


def sitting_out(club):
    return [club.state.name_of(id) for id in club.state.battles["b1"].withdrawn]


@pytest.mark.parametrize(("fame", "glory", "asked"), [(3, 2, set()), (4, 2, REFUSALS), (3, 3, REFUSALS)])
def test_all_but_the_captain_and_his_group_roll_against_more_fame_or_glory(fame, glory, asked):
    assert mustered(fame=fame, glory=glory).open() == asked


@pytest.mark.parametrize(("fame", "asked"), [(7, REFUSALS), (8, set())])
def test_nobody_rolls_unless_points_without_champions_exceed_fame(fame, asked):
    club = wolves_and_ravens()
    club.set("Wolves", fame=fame)
    club.muster()
    assert wolves_asked(club) == asked


@pytest.mark.parametrize(("fame", "asked"), [(5, {"Ulf/refusal"}), (6, set())])
def test_an_absent_group_neither_rolls_nor_counts(fame, asked):
    club = wolves_and_ravens()
    club.set("Wolves", fame=fame)
    club.muster(absent=["Archers"])
    assert wolves_asked(club) == asked


def test_the_group_of_a_captain_who_fights_alone_rolls_like_any_other():
    club = wolves_and_ravens()
    club.rule("Huscarls", remove_tag=("captains-group",))
    club.muster()
    assert club.open() == {"Huscarls/refusal", *REFUSALS}


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(
    ("wolves", "ravens", "highest"),
    [((), (), 2), (["Competent"], (), 1), ((), ["Charismatic"], 3), (["Competent"], ["Charismatic"], 2)],
)
def test_the_faces_on_which_a_group_refuses(wolves, ravens, highest, face):
    club = mustered(wolves, ravens, glory=2)
    roll = club.answer("Archers/refusal", face).entry.acts[0].events[0]
    assert isinstance(roll, DiceRolled) and roll.row == ("Refuses" if face <= highest else "Fights")
    assert sitting_out(club) == (["Archers"] if face <= highest else [])
    assert club.open() == {"Ulf/refusal"}


def test_charismatic_needs_more_fame():
    club = mustered(ravens=["Charismatic"], fame=3)
    club.answer("Archers/refusal", 3)
    club.answer("Ulf/refusal", 2)
    assert (sitting_out(club), club.open()) == (["Ulf"], set())


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(("ravens", "highest"), [((), 1), (["Charismatic"], 2)])
def test_a_refuser_defects_and_fights_for_the_enemy_or_else_sits_out(ravens, highest, face):
    club = mustered(ravens=ravens)
    club.set("Archers", glory=20)
    club.answer("Archers/refusal", 1)
    club.answer("Archers/defection", face)
    club.answer("Ulf/refusal", 6)
    club.fight()
    assert (club["Archers"].warband, club["Archers"].glory) == ("Ravens" if face <= highest else "Wolves", 20)
    assert club.fought("Wolves") == ["Ragna", "Huscarls", "Ulf"]
    assert ("Archers" in club.fought("Ravens")) == (face <= highest)


def test_a_refuser_cannot_be_fielded_and_is_back_for_the_next_skirmish():
    club = mustered(glory=2)
    club.answer("Archers/refusal", 1)
    club.answer("Ulf/refusal", 6)
    with pytest.raises(Refusal, match="Archers is sitting this one out"):
        club.fight({"taunts": [{"unit": "Archers"}]})
    club.fight()
    club.fight()
    assert "Archers" in club.fought("Wolves", "b2")


def test_a_defection_does_not_change_who_else_rolls():
    club = wolves_and_ravens()
    club.set("Wolves", fame=7)
    club.set("Ravens", fame=10)
    club.muster()
    club.answer("Archers/refusal", 1)
    club.answer("Archers/defection", 1)
    assert (club["Wolves"].points, club["Ravens"].points, club.open()) == (6, 12, {"Ulf/refusal"})


def test_likable_never_rolls_to_defect():
    club = mustered(["Likable"], ["Charismatic", "Terror"])
    club.answer("Archers/resolve", "fail")
    club.answer("Ulf/resolve", "pass")
    club.answer("Ulf/refusal", 3)
    assert (sitting_out(club), club.open()) == (["Archers", "Ulf"], set())


def test_lucky_wins_over_everything_until_the_first_loss_and_keeps_its_doubling():
    club = mustered(["Lucky"], ["Charismatic", "Terror"], fame=8)
    assert club.open() == set()
    club.fight()
    club.muster()
    assert wolves_asked(club) == set()
    club.fight(ravens={"vp": 5})
    club.muster()
    assert wolves_asked(club) == RESOLVES
    assert club["Wolves"].recruit_limit == 2 * club["Wolves"].fame > 0


def test_terror_makes_a_failure_refuse_and_roll_to_defect_whatever_the_values():
    club = mustered(ravens=["Terror"], fame=0, glory=0)
    assert wolves_asked(club) == RESOLVES
    club.answer("Ulf/resolve", "pass")
    club.answer("Archers/resolve", "fail")
    assert wolves_asked(club) == {"Archers/defection"}
    club.answer("Archers/defection", 1)
    assert club["Archers"].warband == "Ravens"


def test_a_passed_resolve_test_still_makes_the_refusal_roll():
    club = mustered(ravens=["Terror"])
    club.answer("Ulf/resolve", "pass")
    assert club.open() == {"Archers/resolve", "Ulf/refusal"}


def test_no_die_is_asked_for_what_house_rules_make_impossible():
    assert mustered(["Competent"], refuses_on=1).open() == set()
    club = mustered(defects_on=0)
    club.answer("Archers/refusal", 1)
    assert (sitting_out(club), club.open()) == (["Archers"], {"Ulf/refusal"})


def test_with_three_sides_fame_and_glory_may_be_different_opponents():
    club = wolves_and_ravens()
    club.set("Cadoc", glory=0)
    club.third(fame=1, glory=3)
    club.muster("Wolves", "Seals", "Ravens")
    club.answer("Archers/refusal", 2)
    club.answer("Archers/defection", 1)
    assert club["Archers"].warband == "Ravens"


def test_the_report_waits_for_the_muster_and_then_completes_it():
    club = mustered()
    with refused(Refusal, "Archers/refusal"):
        club.fight()
    club.answer("Archers/refusal", 6)
    club.answer("Ulf/refusal", 6)
    with pytest.raises(Refusal, match="mustered for b1"):
        club.muster()
    club.fight()
    assert (list(club.state.battles), club.state.battles["b1"].notes) == (["b1"], ())


def test_a_forfeit_ends_the_musters_questions():
    club = mustered()
    club.campaign.battle({"forfeit": True, "winner": "Ravens", "sides": ["Wolves", "Ravens"]})
    assert (club["Wolves"].tasks, club["Ravens"].fame) == ((), 4)


@pytest.mark.parametrize(
    "order", [c.Transfer("Archers", "Ravens", "agreed"), c.Ruling("Archers", "plague", status="dead")]
)
def test_nothing_is_asked_of_a_group_that_has_gone(order):
    club = mustered()
    club.do(order)
    assert club.open() == {"Ulf/refusal"} and len(club["Wolves"].tasks) == 1


def test_nobody_defects_to_a_company_that_has_retired():
    club = mustered()
    club.answer("Archers/refusal", 1)
    club.do(c.Retire("Ravens"))
    assert (sitting_out(club), club["Archers"].warband) == (["Archers"], "Wolves")


def test_a_report_without_a_muster_notes_the_rolls_that_were_skipped():
    club = wolves_and_ravens()
    club.fight()
    assert club.state.battles["b1"].notes == (
        "There was no muster, so Wolves skipped the refusal rolls of Archers and Ulf.",
    )


def test_the_sheet_names_a_condition_that_no_rule_describes():
    club = wolves_and_ravens()
    club.do(house_of(club, "kinds: [omen]"))
    club.grant("Wolves", "omen:Red Sky")
    club.muster()
    assert "  Red Sky" in club.campaign.game.briefing(club.state, club.state.battles["b1"])


def test_the_sheet_says_who_has_the_glory_edge():
    club = mustered(["Competent"], glory=2)
    club.answer("Archers/refusal", 1)
    club.answer("Ulf/refusal", 6)
    lines = club.campaign.game.briefing(club.state, club.state.battles["b1"])
    assert lines.pop(2).startswith("  Competent: Groups are less apt to refuse")
    assert lines == [
        "Wolves: Fame 3, 6 points",
        "  Captain Ragna, Glory 2, fights in Huscarls",
        "  Huscarls, Glory 3",
        "    −1 to activate an Attack on Riders",
        "  Ulf, Glory 1",
        "    −1 to activate an Attack on Riders or Spears",
        "    tests Resolve when attacked by Riders",
        "    rerolls failed activations within 6 inches of Huscarls",
        "  Sitting out: Archers",
        "Ravens: Fame 4, 10 points",
        "  Captain Cadoc, Glory 2, fights in Riders",
        "  Riders, Glory 4",
        "    no Glory effects",
        "  Spears, Glory 2",
        "    −1 to activate an Attack on Huscarls",
        "  Slingers, Glory 0",
        "    −1 to activate an Attack on Huscarls or Ulf",
        "    tests Resolve when attacked by Huscarls or Ulf",
        "    rerolls failed activations within 6 inches of Riders or Spears",
    ]
