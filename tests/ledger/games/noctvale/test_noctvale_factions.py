import shutil
from pathlib import Path

import pytest
from msgspec import to_builtins

from ledger import Campaign
from ledger import commands as c
from ledger.corrections.requests import Amend, Retract
from ledger.errors import Overrulable, Refusal
from ledger.intake.rosters import read_rosters
from projections import rosters
from tests.club import Club, refused
from tests.ledger.games.noctvale.retinues import STEADY, listed, several
from tests.projections.export.seasons import exported

RELEASED = Path(__file__).parents[4] / "fixtures" / "campaigns" / "noctvale-1.warledger"
ARCHETYPES = {"K": "Knights", "H": "Hunters", "F": "Folk", "C": "Cult"}
DOMAINS = {
    "Crusaders KF; Paladins KH; Penitents FC; Luminaries HC": (
        "Radiant Strike; Holy Light; Heal; Purge the Faithless; Shield of Faith; Horrors Relived; Unwavering Resolve",
        "Hard to Kill; Lightning Reflexes; Reflection; Absolute Faith; Unstoppable Faith",
    ),
    "Spellblades KH; Sorcerers KC; Ritualists FC; Runecasters HF": (
        "Arcane Bolt; Arcane Shield; Fireball; Telekinesis; Displacement; Hoarfrost; Slow",
        "Warded; Conduit; Helping Hand; Second Sight; Steady Weave",
    ),
    "Hellknights KH; Damned KF; Binders HC; Diabolists FC": (
        "Hellfire; Summon Daemon; The Void; Possession; Hellmouth; Searing Gaze; Nightmare Visage",
        "Faceless Horror; In the Shadow of the Elders; Luck of the Damned; Daemonic Wings; Devil's Pact",
    ),
    "Grove-keepers KF; Hedge-walkers KH; Werebeasts HC; Witches FC": (
        "Thorn Volley; Shadowmeld; Venom; Feral Form; Entangle; Stinging Swarm; Dread Chorus",
        "Wild Aspect; Wind Walker; Primal Ward; Sure Footed; Camouflage",
    ),
    "Sepulchers KF; Wightlords KH; Bone-priests HC; Bell-keepers FC": (
        "Deathbolt; Summon Skeleton; Raise Dead; Cursed Ground; Wither; Bone Blast; Bone Circle",
        "Last Gasp; Resilient; Bind the Dead; Bone Ward; Death's Chill",
    ),
    "Vampires KC; Dynasts KH; Revelers HF; Courtiers FC": (
        "Leech; Bleed; Blood Frenzy; Summon Bats; Enthrall; Feast of Excess; Nightfall",
        "Shadow Walker; Celerity; Torpor; Indomitable; Thrill of Agony",
    ),
    "Constables KF; Ironbound K; Zealots H; Alchemists HF": ("", "Firearms; Gunslinger; Deadeye; Null; Common Sense"),
}
FACTIONS = {
    f"{ARCHETYPES[initial]}/{tradition}": lists
    for traditions, lists in DOMAINS.items()
    for tradition, initials in map(str.split, several(traditions))
    for initial in initials
}
ANYBODYS = "Line Breaker; Blacksmith's Arms; Guard; Animal Handling; Infiltrate; Acrobat; One-Handed; Archery"
FEATS = {
    "Knights": "Two-Handed; Thrown; Hold the Line; To Me, Brothers!; Iron Discipline; Vow of Pursuit",
    "Hunters": "Two-Handed; Thrown; Marked Quarry; Patient Shot; Field Dressing; Pathfinder",
    "Folk": "Thrown; Stubborn Lot; Shoulder to Shoulder; Rally to Aid; Skilled Craftsman",
    "Cult": "Blood for the Rite; Magic Armor; Chant; Convoke",
}
LEADER_COSTS = {"Spellblades": 130, "Werebeasts": 135, "Wightlords": 145, "Vampires": 145, "Damned": 115}


def test_the_factions_on_offer():
    club = Club("noctvale")
    assert sorted(faction.key for faction in club.campaign.game.factions(club.state)) == sorted(FACTIONS)


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_faction_has_its_purse_price_spells_and_feats(faction):
    (archetype, tradition), (spells, feats) = faction.split("/"), FACTIONS[faction]
    club, marks = listed(faction), ["mark:Wolf"] * (tradition == "Werebeasts")
    offered = club.offered("role:leader", "type:steady", *marks, *["tag:caster"] * bool(spells))
    assert set(offered.get("spell", ())) == set(several(spells))
    assert set(offered["feat"]) == set(several(f"{ANYBODYS}; {FEATS[archetype]}; {feats}"))
    club.hire("Vera", "leader", mark="Wolf" * len(marks))
    assert club["Vera"].cost == LEADER_COSTS.get(tradition, 125)
    club.do(c.Found("Others", faction=faction))
    assert club["Others"].crowns == (1100 if tradition == "Courtiers" else 1000)


@pytest.mark.parametrize(
    ("typed", "stored", "lists"),
    [
        (" cult / bone priests", "Cult/Bone-priests", True),
        *((label, label, False) for label in ("Cult", "Cult/", "Witches", "Pirates/Witches")),
    ],
)
def test_only_an_archetype_with_a_tradition_brings_lists(typed, stored, lists):
    lanterns = listed(typed)["Lanterns"]
    assert (lanterns.faction, lanterns.lists) == (stored, lists)


@pytest.mark.parametrize("faction", ["Cult/Damned", "Hunters/Ironbound", "Folk/Witchs"])
def test_a_tradition_that_the_archetype_lacks_is_refused(faction):
    with refused(Refusal, "have no tradition"):
        listed(faction)


def test_a_stated_purse_is_all_that_courtiers_get():
    assert listed("Folk/Courtiers")["Lanterns"].crowns == 5000


def test_a_released_campaign_gains_what_the_lists_need(tmp_path):
    with Campaign.open(shutil.copy(RELEASED, tmp_path)) as campaign:
        club = Club(campaign=campaign)
        club.do(c.Found("Coven", faction="Cult/Witches"))
        club.do(c.House({"cost_caster": 40}))
        club.do(c.Recruit("Coven", "Ada", role="specialist", tag=("caster",), picks={"spell": ("Venom",)}))
        assert club["Coven:Ada"].cost == 100
        assert imported(exported(club, "xlsx"), "season.xlsx")[0]["Coven:Ada"].conditions == ["Venom"]
        assert not club.buy("Coven", "Pistol", tags=["flintlock"]).warnings
        assert "differs" not in {replayed.verdict for replayed in campaign.replay()}


def imported(data, name):
    club = Club("noctvale")
    joins, warnings, _ = read_rosters(data, name, club.state, club.campaign.game)
    return club, [*warnings, *club.do(*joins).warnings]


def as_shown(club):
    return [unit | {"id": ""} for warband in to_builtins(rosters(club.timeline)) for unit in warband["units"]]


def test_a_sheet_with_a_faction_is_taken_as_written():
    sheet = """Warband,Faction,Name,Role,Tags,Equipment
Court,cult/courtiers,Vera,leader,,"3x Great Sword, Heavy Armor (armour, 100)"
Court,,Bram,elite,caster,Smoke Bomb
Lost,Cult/Damned,Dov,leader,,
"""
    club, _ = imported(sheet.encode(), "court.csv")
    assert (club["Court"].lists, club["Court"].crowns, club["Vera"].tags) == (True, 1000 - 125 - 100 - 75, ())
    assert (club["Lost"].lists, club["Lost"].faction) == (False, "Cult/Damned")
    with refused(Overrulable, "3 slots"):
        club.buy("Vera", "Dagger")
    club.battle("draw", Court=None, Lost=None)
    assert club["Bram"].items == []


@pytest.mark.parametrize(
    ("faction", "recruits"),
    [
        ("Knights/Ironbound", [{"role": "leader", "feat": "To Me, Brothers!; Firearms", "item": "Pistol"}]),
        (
            "Cult/Werebeasts",
            [
                {"role": "leader", "feat": "Wild Aspect; Wind Walker", "mark": "Bear; Rat", "spell": "Venom"},
                *[{"role": "specialist", "tag": "caster", "mark": "Wolf", "feat": "Animal Handling"}] * 2,
                {"type": "Giant Rat"},
            ],
        ),
        ("Hunters/Bone-priests", [{"role": "leader", "boost": "rc; sk"}, {"type": "skeleton"}]),
    ],
)
def test_a_retinue_reads_back_from_its_workbook(faction, recruits):
    club = listed(faction)
    for number, options in enumerate(recruits):
        club.hire(f"Fighter {number}", **options)
    fresh, warnings = imported(exported(club, "xlsx"), "season.xlsx")
    assert (as_shown(fresh), warnings) == (as_shown(club), [])
    assert (fresh["Lanterns"].faction, fresh["Lanterns"].crowns) == (faction, club["Lanterns"].crowns)


def test_imported_feats_spells_marks_and_experience_go_on_working():
    club = listed("Cult/Werebeasts")
    club.hire("Vera", "leader", feat="One-Handed; Animal Handling", mark="Rat")
    club.rule("Vera", condition=("spell:Summon Bats",), set={"xp": 1})
    fresh, _ = imported(exported(club, "xlsx"), "season.xlsx")
    fresh.buy("Vera", "Sword", count=4)
    fresh.buy("Vera", "Summoning Crystal")
    fresh.buy("Vera", "Vitriol")
    fresh.recruit("Lanterns", "Tib", type="Cat")
    assert fresh["Lanterns"].roster_cost == 135 + 100 + 35 + 50 + 35


def test_amending_a_pick_changes_the_fighter_and_the_price():
    club = listed("Folk/Witches")
    act = club.hire("Dov", feat="Wind Walker").entry.number
    club.correct(Amend(str(act), options={"feat": "Wild Aspect", "mark": "Wolf"}))
    assert (club.attributes("Dov"), club["Dov"].cost, club["Lanterns"].crowns) == (STEADY, 50, 4950)


def test_retracting_a_battle_brings_its_consumables_back():
    club = listed("Folk/Alchemists")
    club.hire("Dov", item="Vitriol")
    club.draw()
    club.correct(Retract("b1"))
    assert club["Dov"].items == ["Vitriol"]
