"""What the guided report offers."""

import json

from ledger.store import create_store
from tests.cli.guided.test_guided import DOWN, converse
from tests.club import four_warbands


def test_the_only_choice_under_consumables_is_the_heros_consumable(warledger):
    warledger("init club.warledger --game blightmeer")
    for warband, leader in (("Swords", "Cap"), ("Ghouls", "Nec")):
        warledger(f"found {warband}")
        warledger(f"recruit {warband} {leader} --role leader --cost 50")
    for item in ("Bow", "Poison"):
        warledger(f"buy Cap {item}")
    heading = [("Scenario", "\r"), ("Round", "\r"), ("Who won?", "\r"), ("take part?", "\r")]
    used = [("Treasure", "\r"), ("Space ticks", "\r"), ("Consumables used", DOWN * 4 + "\r")]
    swords = [("add one?", "\r"), ("Hero:", "\r"), ("Consumable:", "\r"), ("add another?", "\r"), ("(entered)", "\r")]
    ghouls = [("Nobody on this side carries any consumable.", ""), ("Nothing more", "\r")]
    assert not converse("battle", *heading, *used, *swords, *used, *ghouls, ("Recorded as entry", "n\r"))
    [cap] = json.loads(warledger("roster Swords --json"))["warbands"][0]["units"]
    assert [item["name"] for item in cap["items"]] == ["Bow"]


def test_the_only_muster_is_the_battle_that_is_reported(warledger):
    warledger("init club.warledger --game coasts")
    for company, captain in (("Wolves", "Ragna"), ("Ravens", "Cadoc"), ("Seals", "Orm")):
        warledger(f"found {company}")
        warledger(f"recruit {company} {captain} --role captain")
    warledger("muster Wolves Seals")
    assert converse("battle", ("Wolves against Seals", ""), ("naval", "\x03"))


def test_a_drawn_table_of_four_is_asked_only_for_its_teams_and_its_winner(warledger):
    create_store("club.warledger", four_warbands().campaign.lines())
    warledger("pair --table Herons,Voles,Moths,Newts --scenario Raid")
    teams = [("Which table?", "\r"), ("any allies?", "y\r"), ("one team", f" {DOWN * 2} \r"), ("others allies?", "\r")]
    herons = [("Favour earned", "\r"), ("Space ticks", " \r"), ("Rask (Voles)", DOWN + "\r")]
    others = [("Favour earned", "\r"), ("Space ticks", "\r")] * 3
    result = [("Herons and Moths", "\r"), ("take part?", "\r")]
    assert not converse("battle", *teams, *result, *herons, *others, ("Recorded as entry", "n\r"))
    [battle] = json.loads(warledger("battles --json"))["battles"]
    assert (battle["round"], battle["scenario"], battle["winners"]) == (1, "Raid", ["Herons", "Moths"])
    assert "Orm of Newts" in warledger("leaders").partition("survived")[0]  # the second enemy, since Ysa is none
