import pytest
from msgspec.structs import replace

from ledger import commands as c
from ledger.errors import Refusal
from tests.ledger.games.coasts.companies import defeat, losing, wolves_and_ravens

TIERS = {
    5: ["Competent", "Likable", "Willing"],
    10: ["Brave", "Clever", "Lucky"],
    25: ["Charismatic", "Generous", "Passionate"],
    50: ["Fearless", "Implacable", "Sea Wolf"],
    100: ["Blessed", "Chieftain", "Terror"],
}
FAME_FOR = {trait: fame for fame, traits in TIERS.items() for trait in traits}
RAVENS = ["Riders", "Spears", "Slingers"]


def skirmish(vp=0, deeds=None, lost=(), dealt=(), naval=False, upset=False):
    """One piece of the Wolves' history. A failed Ambition keeps both sides below every threshold."""

    def play(club):
        club.set("Wolves", fame=0)
        club.set("Ravens", fame=int(upset))
        humbled = {"ambitions": [{"vp": 20}]}
        wolves = losing(*lost, vp=max(vp, 0), captain=deeds, **humbled)
        club.fight(wolves, losing(*dealt, vp=max(-vp, 0), **humbled), naval)

    return play


def deed(**deeds):
    return skirmish(deeds=deeds)


def holding(trait):
    return lambda club: club.grant("Wolves", trait)


def glory(unit, amount):
    return lambda club: club.set(unit, glory=amount)


def attacks(number, target="Slingers", **flags):
    return deed(attacks=[{"target": target, **flags}] * number)


def paid(owed, given):
    return deed(silver_owed=owed, silver_paid=given)


def transfer(club):
    club.do(c.Transfer("Slingers", "Wolves", "routed by a Chieftain"))


def defection(club):
    club.set("Wolves", fame=4)
    club.set("Ravens", fame=0)
    club.set("Ragna", glory=9)
    club.muster()
    for question, face in (("Spears/refusal", 6), ("Slingers/refusal", 1), ("Slingers/defection", 1)):
        club.answer(question, face)
    DRAW(club)


def joining(club):
    club.set("Wolves", fame=1)
    club.fight({"ambitions": [{"vp": 20}]}, losing(defeat("Slingers", "surrendered")))
    club.answer("Slingers/join", 6)
    club.answer("Slingers/accept", "yes")


def forfeit(winner):
    return lambda club: club.campaign.battle({"forfeit": True, "winner": winner, "sides": ["Wolves", "Ravens"]})


def routs(by):
    return skirmish(dealt=[defeat("Spears", by=by), defeat("Slingers", by=by)])


WIN, DRAW, LOSS, UPSET, NAVAL = skirmish(1), skirmish(), skirmish(-1), skirmish(1, upset=True), skirmish(1, naval=True)
COSTLY_WIN = skirmish(1, lost=[defeat("Archers")])
MELEE, UNDECIDED = deed(melee=["Spears"]), deed(undecided_duels=1)
DUEL_WON = skirmish(dealt=[defeat("Cadoc", "duel", "Ragna")])
DUEL_LOST = skirmish(lost=[defeat("Ragna", "duel", "Cadoc")])
CHAMPIONS_DUEL = skirmish(dealt=[defeat("Cadoc", "duel", "Ulf")])
SWEEP = skirmish(dealt=[defeat(name, "captured") for name in RAVENS])
NEAR_SWEEP = skirmish(dealt=[defeat(name, "captured") for name in RAVENS[1:]])
ONE_ROUT, ROUTS_24 = skirmish(dealt=[defeat("Spears", by="Huscarls")]), [routs("Huscarls")] * 12
CONQUERED, HELD, LOST = deed(domain="conquered"), deed(domain="held"), deed(domain="lost")
BRAVELY = {"more_fs": True, "bloodied": True}

# A trait, a history that is just short of it, and what then completes it.
EDGES = [
    ("Competent", [WIN, LOSS, DRAW], [WIN]),
    ("Competent", [forfeit("Wolves")], [WIN]),
    ("Likable", [MELEE, UNDECIDED], [WIN]),
    ("Likable", [WIN, UNDECIDED], [MELEE]),
    ("Likable", [WIN, MELEE, CHAMPIONS_DUEL], [DUEL_LOST]),
    ("Likable", [WIN, MELEE], [DUEL_WON]),
    ("Willing", [MELEE, MELEE, deed(melee=["Riders", "Riders"])], [deed(melee=["Slingers"])]),
    ("Brave", [attacks(5, **BRAVELY)], [holding("Willing")]),
    (
        "Brave",
        [holding("Willing"), attacks(4, **BRAVELY), attacks(1, more_fs=True), attacks(1, bloodied=True)],
        [attacks(1, **BRAVELY)],
    ),
    ("Clever", [UPSET] * 3 + [LOSS] * 3, [holding("Competent")]),
    ("Clever", [holding("Competent"), UPSET, UPSET], [UPSET]),
    *(("Clever", [holding("Competent"), UPSET, UPSET, end, UPSET, UPSET], [UPSET]) for end in (WIN, DRAW, LOSS)),
    ("Charismatic", [transfer], [holding("Likable")]),
    ("Charismatic", [holding("Likable")], [defection]),
    ("Charismatic", [holding("Likable"), joining], [lambda club: club.do(c.Transfer("Spears", "Wolves", "agreed"))]),
    ("Generous", [paid(10, 20), DRAW, paid(5, 50), paid(10, 19), paid(0, 9)], [paid(1, 2)]),
    ("Passionate", [deed(resolve_while_bloodied=2)] * 2, [deed(resolve_while_bloodied=1)]),
    ("Fearless", [attacks(20, more_fs=True)], [holding("Brave")]),
    ("Fearless", [holding("Brave"), attacks(19, more_fs=True), attacks(1, "Spears")], [attacks(1, more_fs=True)]),
    ("Fearless", [holding("Brave"), glory("Spears", 3), attacks(19, "Spears")], [attacks(1, "Spears")]),
    ("Implacable", [SWEEP, NEAR_SWEEP, SWEEP], [SWEEP]),
    ("Sea Wolf", [*[NAVAL] * 9, WIN, skirmish(naval=True), deed(ships_captured=20)], [NAVAL]),
    ("Sea Wolf", [*[NAVAL] * 10, deed(ships_captured=19)], [deed(ships_captured=1)]),
    ("Blessed", [WIN] * 19, [COSTLY_WIN]),
    ("Blessed", [*[COSTLY_WIN] * 18, WIN, WIN, DRAW], [WIN]),
    ("Chieftain", [CONQUERED, *[DUEL_WON] * 5, glory("Ragna", 49)], [glory("Ragna", 50)]),
    ("Chieftain", [HELD, *[DUEL_WON] * 4, CHAMPIONS_DUEL, UNDECIDED, DUEL_LOST, glory("Ragna", 50)], [DUEL_WON]),
    ("Chieftain", [CONQUERED, *[DUEL_WON] * 5, LOST, glory("Ragna", 50)], [HELD]),
    ("Terror", [HELD, *ROUTS_24, ONE_ROUT], [CONQUERED, LOST]),
    (
        "Terror",
        [CONQUERED, *ROUTS_24, routs("Archers"), skirmish(dealt=[defeat("Spears", "captured", "Huscarls")])],
        [ONE_ROUT],
    ),
]


def lived(history):
    club = wolves_and_ravens()
    for episode in history:
        episode(club)
    return club


def within_reach(history, fame):
    """The traits that the Wolves are offered or given, once a drawn skirmish leaves them with this Fame."""
    club = lived(history)
    held = set(club["Wolves"].conditions)
    club.set("Wolves", fame=fame)
    club.set("Ravens", fame=0)
    club.fight({"ambitions": [{"vp": 5}]})
    offered = set()
    while club["Wolves"].tasks:
        offered.update(options := club.offered())
        club.answer("Wolves/trait", options[0])
    return (offered | set(club["Wolves"].conditions)) - held


@pytest.mark.parametrize(("trait", "short", "rest"), EDGES, ids=[edge[0] for edge in EDGES])
def test_a_trait_is_earned_at_its_requirement_and_not_just_short_of_it(trait, short, rest):
    assert not lived(short).progress()[trait].met
    assert trait not in within_reach(short, FAME_FOR[trait])
    assert lived(short + rest).progress()[trait].met
    assert trait in within_reach(short + rest, FAME_FOR[trait])


@pytest.mark.parametrize(("history", "lucky"), [([WIN, DRAW], True), ([WIN, LOSS], False), ([forfeit("Ravens")], True)])
def test_lucky_is_earned_only_without_a_loss(history, lucky):
    assert ("Lucky" in within_reach(history, 10)) == lucky


@pytest.mark.parametrize(("trait", "history"), {"Lucky": [], **{t: short + rest for t, short, rest in EDGES}}.items())
def test_each_of_the_traits_waits_for_its_own_tier(trait, history):
    assert trait not in within_reach(history, FAME_FOR[trait] - 1)


def test_all_fifteen_traits_are_covered_and_described():
    assert {"Lucky", *(edge[0] for edge in EDGES)} == set(FAME_FOR)
    described = [rule.name for rule in lived([]).state.rulebook.conditions if rule.kind == "trait" and rule.text]
    assert described == list(FAME_FOR) == list(lived([]).progress())


def test_progress_counts_what_is_done_and_leaves_out_what_is_held():
    progress = lived([*[NAVAL] * 7, deed(ships_captured=14), holding("Willing"), UPSET]).progress()
    assert progress["Sea Wolf"].text == "7 of 10 naval wins, 14 of 20 ships (from 50 Fame)"
    assert progress["Clever"].text == "needs Competent, 1 of 3 wins in a row against more Fame (from 10 Fame)"
    assert progress["Competent"].text.endswith("(from 10 Fame)")
    assert "Willing" not in progress


def test_thresholds_are_used_lowest_first_and_one_trait_can_open_the_next():
    club = lived([UPSET] * 3)
    club.set("Wolves", fame=10)
    club.fight({"captain": {"melee": RAVENS}})
    assert club.offered() == ["Competent", "Willing"]
    with pytest.raises(Refusal, match="not a legal answer"):
        club.answer("Wolves/trait", "Lucky")
    club.answer("Wolves/trait", "Competent")
    assert club.offered() == ["Willing", "Clever", "Lucky"]
    club.answer("Wolves/trait", "clever")
    assert (club["Wolves"].conditions, club["Wolves"].tasks) == (["Clever", "Competent"], ())


def test_a_waiting_threshold_holds_up_no_higher_one_and_offers_only_its_own_tier():
    club = lived([deed(resolve_while_bloodied=5)])
    club.set("Wolves", fame=10)
    club.fight()
    assert club["Wolves"].conditions == ["Lucky"]
    WIN(club)
    assert club["Wolves"].conditions == ["Competent", "Lucky"]


@pytest.mark.parametrize(("fame", "vp"), [(5, 9), (2, 0)], ids=["going in", "coming out"])
def test_a_threshold_stays_earned_when_fame_falls(fame, vp):
    club = wolves_and_ravens()
    club.set("Wolves", fame=fame)
    club.fight(ravens={"vp": vp})
    assert club["Wolves"].conditions == []
    deed(melee=RAVENS)(club)
    assert (club["Wolves"].fame, club["Wolves"].conditions) == (0, ["Willing"])


def test_fame_that_comes_and_goes_between_skirmishes_earns_nothing():
    club = lived([WIN])
    club.set("Wolves", fame=50)
    assert club["Wolves"].conditions == []
    WIN(club)
    assert club["Wolves"].conditions == []


def test_a_trait_given_by_ruling_uses_the_lowest_free_threshold_reached_or_not():
    assert within_reach([holding("Terror"), WIN], 9) == set()
    assert within_reach([holding("Terror"), WIN], 10) == {"Competent", "Lucky"}


def test_a_ruling_fills_a_threshold_that_was_waiting():
    club = lived([])
    club.set("Wolves", fame=10)
    club.fight()
    club.grant("Wolves", "Terror")
    WIN(club)
    assert club["Wolves"].conditions == ["Lucky", "Terror"]


def test_traits_are_never_lost():
    club = lived([])
    club.fight({"vp": 9})
    for _ in range(2):
        LOSS(club)
    assert (club["Wolves"].fame, club["Wolves"].conditions) == (0, ["Competent", "Lucky"])


def test_requirements_go_by_the_values_after_the_skirmish():
    club = lived([HELD, *[DUEL_WON] * 5, LOSS, glory("Ragna", 49)])
    club.set("Wolves", fame=100)
    club.fight({"taunts": [{"unit": "Ragna", "fulfilled": True}]})
    assert club["Wolves"].conditions == ["Chieftain"]


def test_history_stays_with_the_company_when_its_captain_changes():
    club = lived([DUEL_WON, ONE_ROUT])
    club.do(c.Dismiss("Ragna"), c.Dismiss("Huscarls"))
    assert club.progress()["Chieftain"].text.startswith("needs a domain, 1 of 5 Duels won, 0 of 50 Glory")
    assert "1 of 25 Groups" in club.progress()["Terror"].text
    assert "Wolves have no Captain, so their Glory counts as 0." in club.fight().warnings


def test_a_club_can_move_thresholds_and_requirements():
    club = lived([LOSS])
    table = club.state.tables["fame_traits"]
    rows = (replace(table.rows[1], roll="3+", options=("glory", "Terror", "Passionate")),)
    club.do(c.House({"passionate_tests": 1}, {"fame_traits": replace(table, rows=rows)}))
    club.fight({"vp": 1, "captain": {"resolve_while_bloodied": 1}})
    assert (club["Wolves"].fame, club["Wolves"].conditions) == (3, ["Passionate"])
    assert club.progress()["Terror"].text.endswith("(no threshold left)")
