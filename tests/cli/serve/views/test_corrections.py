import re
from random import Random

import pytest

from ledger import Amend, Reinstate, Reopen, Retract
from ledger import commands as c
from ledger.decide.offers import options_of
from ledger.decide.replay import alike
from ledger.intake.readers import as_given
from ledger.log import Ref, resolve
from ledger.rules import Names
from ledger.rules.values import mismatches
from tests.cli.serve.hall import GAMES, Hall
from tests.club import Club, built_once, second_battle
from tests.properties.league import League, opening
from tests.properties.pickers import WITH_LISTS

MACHINE_WORDS = re.compile(r"`|--[a-z]|\b[buw]\d+\b|\('|\w=\w|\bNone\b(?! of)|\b[a-z]+_\w")
INJURY = "b1/Greta/injury"


def amend(cy, ref, **typed):
    return cy.get(f"/desk/correct?ref={ref}").press("Preview", reason="misread", **typed)


def offered(cy, ref):
    return [link["href"].rpartition("=")[2] for link in cy.get(f"/audit?ref={ref}").find("a[href^='/desk/correct']")]


def fault(page):
    """The name of the field that stands right before the refusal, and the refusal."""
    [said] = page.soup.select(".fault")
    return said.find_previous(["input", "select"])["name"], said.text


def values(page, name):
    return [field["value"] for field in page.find(f"input[name='{name}']:not([type=hidden])")]


@built_once
def eventful(game):
    """A season with the organiser's whims, corrections and undos."""
    league, rng = League(list(opening(game, 1))), Random(1)
    for turn in range(4):
        league.fight(rng)
        league.answer(rng)
        league.trade(rng, list(league.state.warbands.values()))
        for _ in range(8):
            league.meddle(rng)
        for _ in range(3):
            league.correct(rng, league.some_correction(rng), keep=True)
        league.meddle(rng)
        if turn % 2:
            league.campaign.undo(force=True)
    return Club(campaign=league.campaign)


# What is offered


def test_only_what_can_be_done_is_offered(played, cy):
    club = played.club
    second_battle(club)
    noted, undo = club.do(c.Note("Hans", "brave")).entry.number, club.campaign.undo().entry.number
    rolled, confirmed = club.do(c.Roll("d6", "weather")).entry.number, club.do(c.Confirm("b2", "Rats")).entry.number
    renamed = club.do(c.Rename("Pip", "Pippin")).entry.number
    retraction = club.correct(Retract(str(renamed))).entry.number
    expected = {
        **{ref: [] for ref in (1, noted, undo, retraction)},
        **{ref: ["retract"] for ref in (rolled, confirmed)},
        renamed: ["reinstate"],
        INJURY: ["amend"],
        "b1": ["amend", "retract", "insert"],
        "b2": ["amend", "retract", "reopen", "insert"],
    }
    assert {ref: offered(cy, ref) for ref in expected} == expected


def test_a_side_that_has_fought_since_is_not_offered_for_an_undo(played, cy):
    played.club.found("Moles")
    played.club.recruit("Moles", "Dig", "henchman", 10)
    played.club.battle("draw", Rats={}, Moles={})
    assert values(cy.get("/audit?ref=b1").follow("Undo its"), "warband") == [played.id("Reavers")]


@pytest.mark.parametrize("game", [*GAMES, *WITH_LISTS])
@pytest.mark.parametrize("stride", [12, pytest.param(1, marks=pytest.mark.random)])
def test_nothing_that_is_offered_is_refused_out_of_hand(game, stride):
    """Nearly every act can be retracted or amended, so the quick run tries only some of those."""
    campaign = eventful(game).campaign
    timeline, exact = campaign.timeline, Names(campaign.timeline.state).exact
    refs = [ref for entry in timeline.entries for ref in (str(entry.number), *(act.ref for act in entry.acts))]
    found = (campaign.correctable.ways(resolve(timeline, exact(ref))) for ref in dict.fromkeys(refs))
    listed = [(exact(id), ways) for id, ways in {ways.ref.id: ways for ways in found}.items()]
    corrections = [Retract(id) for id, ways in listed if ways.retract][::stride]
    corrections += [Reinstate(id) for id, ways in listed if ways.reinstate]
    corrections += [Reopen(id, side) for id, ways in listed for side in ways.reopen]
    for id in [id for id, ways in listed if ways.amend][::stride]:
        act, state, _, report = campaign.as_played(id)
        if act.kept or act.waivers or isinstance(act.input, c.Check):
            continue  # an earlier correction may have made it untrue, so that it is refused until it is changed
        if report:
            corrections.append(
                Amend(id, report=Names(state, timeline.state).exact_report(as_given(report, state, campaign.game)))
            )
        elif isinstance(act.input, c.Answer):
            corrections.append(Amend(id, exact(act.input.value)))
        else:
            corrections.append(Amend(id, options=options_of(Names(timeline.state).exact_command(act.input))))
    assert {Retract, Reopen, Amend} <= set(map(type, corrections))
    for correction in corrections:
        campaign.plan(correction, "why not", force=True)


# Amending an act


@pytest.mark.parametrize("game", [*GAMES, *WITH_LISTS])
def test_every_kind_of_act_is_shown_in_words_and_unchanged_by_its_own_form(tmp_path, game):
    hall = Hall(tmp_path / "season.warledger", eventful(game))
    cy, club, shapes = hall.phone("organiser"), hall.club, {}
    kept = {act.origin for act in club.timeline.acts if act.kept}

    def machine_words(text):
        """Other than the names of those whom a whim has called after an id."""
        return set(MACHINE_WORDS.findall(text)) - club.state.named_like_ids

    for act in club.timeline.acts:
        given = [name for name in act.input.__struct_fields__ if getattr(act.input, name)]
        step = (act.ref.rpartition("/")[2], act.input.dice) if isinstance(act.input, c.Answer) else ()
        then = isinstance(act.input, c.Check) and club.timeline.before(act)
        untrue = then and mismatches(then, then.holders[act.input.target], act.input.values)  # since a correction
        redone = isinstance(act.input, c.Muster) and act.origin in kept  # its form is that of its battle
        if (
            not (act.kept or act.waivers or untrue or redone or isinstance(act.input, c.Fight))
            and club.campaign.correctable.ways(Ref("act", act.id)).amend
        ):
            shapes.setdefault((type(act.input), getattr(act.input, "action", ""), *given, *step), act)
    assert len(shapes) > 12
    for act in shapes.values():
        form = cy.get(f"/desk/correct?ref={act.id}")
        typed = [field["value"] for field in form.find("main .field input")]
        shown = " ".join([form.soup.main.get_text(" "), *filter(None, typed)])
        assert form.status == 200 and not machine_words(shown), shown
        page = form.press("Preview", reason="looked again")
        assert "No roster would change" in page.text and not machine_words(page.text), page.text
        page.press("Write this correction")
        [now] = (each for each in hall.club.timeline.acts if each.id == act.id)
        assert (now.input, now.waivers) == (act.input, ()) and alike(now.events, act.events)


def test_a_ruling_keeps_its_items_when_another_field_is_amended(hall, cy):
    items = ("Sabre", "Rope, knotted", "Sabre")
    ruled = hall.club.rule("Hans", item=items, add={"xp": 1, "move": 1}).entry.number
    assert values(cy.get(f"/desk/correct?ref={ruled}"), "option.item") == [*items, ""]
    amend(cy, ruled, **{"option.add.move": ""}).press("Write this correction")
    assert (hall.club["Hans"].items, hall.club["Hans"].move, hall.club["Hans"].xp) == (sorted(items), 5, 1)
    amend(cy, ruled, **{"option.item": ["Cudgel", "Rope, knotted", ""]}).press("Write this correction")
    assert (hall.club["Hans"].items, hall.club["Hans"].xp) == (["Cudgel", "Rope, knotted"], 1)


def test_a_recruit_is_amended_to_lack_a_statistic_and_a_purchase_to_another_holder(hall, cy):
    amend(cy, hall.id("Pip")[1:], **{"option.set.shoot": "-"}).press("Write this correction")
    assert (hall.club["Pip"].shoot, hall.club["Pip"].fight, hall.club["Pip"].tags) == ("-", 3, ("human",))
    amend(cy, 9, **{"option.holder": hall.id("Otto")}).press("Write this correction")
    assert (hall.club["Otto"].items, hall.club["Greta"].items, hall.club["Reavers"].gold) == (["Sword"], [], 495)


def test_an_imported_warband_keeps_its_units_when_it_is_amended(hall, cy):
    joined = hall.club.do(c.Join("Moles", "Di", units=(c.Veteran("Dig", cost=40, set={"move": None}),))).entry.number
    amend(cy, joined, **{"option.budget": "100"}).press("Write this correction")
    assert (hall.club["Moles"].gold, hall.club["Moles"].player, hall.club["Dig"].move) == (60, "Di", "-")


def test_the_terms_of_an_offer_are_amended_to_another_sum(vale):
    offer = vale.club.do(c.Offer("Tom", f"exchange:{vale.id('Rot')}", "Wardens")).entry.number
    form = vale.phone("organiser").get(f"/desk/correct?ref={offer}")
    assert form.soup.select_one("[checked] + span").text == "Exchange for Rot"
    page = form.press("Preview", reason="misheard", **{"option.terms": ":", "more.option.terms": "25"})
    page.press("Write this correction")
    assert vale.club.state.offers[vale.id("Tom")].terms == "25"


@pytest.mark.parametrize(("name", "typed"), [("cost", "dear"), ("count", "0"), ("item", "")])
def test_a_refused_option_is_shown_at_its_field_with_the_rest_kept(cy, name, typed):
    page = amend(cy, 9, **{"option.tag": "brace", f"option.{name}": typed})
    assert page.status == 422 and fault(page)[0] == f"option.{name}"
    assert page.find("input[name='option.tag'][value=brace][checked]") and values(page, "reason") == ["misread"]


def test_the_ledgers_roll_stays_its_own_when_it_is_sent_unchanged(hall, cy):
    hall.club.battle("Rats", Reavers={"out_of_action": ["Greta"]}, Rats={})
    [rolled, *_] = hall.club.answer("Greta/injury", "roll").entry.acts
    amend(cy, INJURY).press("Write this correction")
    assert hall.entries[-1].command == "amend" and rolled in hall.club.timeline.acts


# The questions that a correction raises


def late_battle(cy, hall, **report):
    sides = f"side=w2&side={hall.id('Rats')}"
    return cy.get(f"/desk/correct?ref=b1&how=insert&{sides}").press("Preview", winner="w2", reason="forgot", **report)


def answer(page, **given):
    [(field, value)] = given.items()
    key = page.find(".card input:not([type=hidden])")[0]["name"].rpartition(":")[0]
    return page.press("Go on", **{f"{key}:{field}": value})


def test_a_mistyped_die_keeps_the_earlier_answers_and_one_can_be_changed(played, cy):
    page = late_battle(cy, played, **{"w2.out_of_action": [played.id("Otto"), played.id("Pip")]})
    assert "A question for Reavers Battle 2: Reavers beat Rats" in page.text and "cannot be left to Ann" in page.text
    page = answer(answer(page, typed="22"), typed="9")
    name, said = fault(page)
    assert page.status == 422 and "“9” is not a roll" in said and values(page, name) == ["9"]
    assert "Otto's injury in battle 2, for Reavers: 2,2" in page.text
    page = answer(page, typed="6").press("Change")
    assert values(page, f"late/{played.id('Otto')}/injury:typed") == ["22"]
    page = answer(page, typed="45").press("Go back and change").press("Preview")
    assert "for Reavers: 4,5" in page.text and "Pip's injury in battle 2, for Reavers: 6" in page.text
    played.club.battle("draw", {"forfeit": True}, Reavers={}, Rats={})
    page = page.press("Back one question")
    assert values(page, f"late/{played.id('Pip')}/injury:typed") == ["6"] and "Otto's injury in battle 3" in page.text


def test_an_answer_that_is_no_longer_asked_for_is_forgotten(played, cy):
    page = answer(amend(cy, INJURY, typed="11"), typed="6").press("Go back and change").press("Preview", typed="45")
    assert "Your answers" not in page.text and "Nothing asked" not in page.text
    page.press("Write this correction")
    assert (played.club["Greta"].status, played.club["Greta"].move) == ("ready", 5)


def test_a_question_is_left_to_its_player(played, cy):
    page = amend(cy, INJURY, typed="11").press("Leave it to Ann")
    assert "Questions left to Ann Greta's gear in battle 1" in page.text
    page.press("Write this correction")
    assert (played.club["Greta"].status, played.club.open()) == ("dead", {"Greta/gear"})


# Conflicts


def main_buttons(page):
    return [button.text for button in page.soup.select("main :is(button, .button):not(.quiet, .plain)")]


def test_the_suggested_ruling_arrives_filled_in(played, cy):
    second_battle(played.club)
    page = answer(amend(cy, INJURY, typed="11"), typed="6")
    assert "Greta would be dead, but fought in battle 2." in page.text and not MACHINE_WORDS.search(page.text)
    assert main_buttons(page) == ["Let those acts stand, each with a waiver"]
    page.follow("make a ruling").press("Make the ruling")
    assert played.entries[-1].acts[0].input == c.Ruling("u5", "misread", "b1/u5/injury", status="dead")


def test_several_suggested_rulings_follow_one_another(hall, cy):
    hall.club.battle("Rats", Reavers={"favour": 20}, Rats={})
    hall.club.answer("Reavers/bonus-xp", "Hans")
    hall.club.buy("Hans", "Crown", hall.club["Reavers"].gold)
    page = amend(cy, "b1", winner="w2", **{"w2.favour": "0"}).follow("make a ruling")
    assert "A ruling on Reavers" in page.text
    page = page.press("Make the ruling")
    assert "A ruling on Rats" in page.text
    page.press("Make the ruling")
    assert (hall.club["Reavers"].score, hall.club["Reavers"].favour, hall.club["Rats"].score) == (3, 0, 0)


def test_a_late_battle_that_conflicts_keeps_its_report(played, cy):
    page = late_battle(cy, played, **{"w2.out_of_action": [played.id("Pip")]})
    page = answer(page, typed="1")
    for _ in range(5):
        if "A question for" not in page.text:
            break
        choices = page.find(".card [type=radio]")
        page = answer(page, value=choices[0]["value"]) if choices else answer(page, typed="6")
    assert "Pip would be dead, but fought in battle 1." in page.text and "ruling" not in page.text
    page.press(*main_buttons(page)).press("Write this correction")
    assert (list(played.club.state.battles), played.club["Pip"].status) == (["b2", "b1"], "dead")


def test_a_bye_is_entered_late(played, cy):
    page = cy.get("/desk/correct?ref=b1&how=insert&side=w2&forfeit=1")
    assert "A bye before battle 1" in page.text
    page.press("Preview", reason="an odd number").press("Write this correction")
    assert (list(played.club.state.battles), played.club["Reavers"].score) == (["b2", "b1"], 3)


# Rulings


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("add.move", "-"),
        ("add.move", "-9"),
        ("condition", "Hiccups"),
        ("cost", "-1"),
        ("captor", "Rats"),
        ("reason", " "),
    ],
)
def test_a_refused_ruling_is_shown_at_its_field_with_the_rest_kept(hall, cy, name, typed):
    typed = hall.id("Rats") if name == "captor" else typed
    sent = {"add.xp": "1", "item": "Sabre", "remove_item": "Sword", "reason": "agreed", name: typed}
    page = cy.get("/desk/ruling?target=u5").press("Make the ruling", **sent)
    assert page.status == 422 and fault(page)[0] == name and page.find("details.more[open]")
    page.press("Make the ruling", **{name: "agreed" if name == "reason" else ""})
    assert (hall.club["Greta"].xp, hall.club["Greta"].items) == (1, ["Sabre"])


def test_a_ruling_gives_a_statistic_that_was_never_set(hall, cy):
    cy.get(f"/desk/ruling?target={hall.id('Fang')}").press("Make the ruling", reason="card", **{"add.move": "8"})
    assert hall.club["Fang"].move == 8


def test_units_and_items_are_each_offered_their_own_tags(cy):
    ruling, purchase = cy.get("/desk/ruling?target=u5"), cy.get("/desk/correct?ref=9")
    assert "wizard" in values(ruling, "tag") and "brace" not in values(ruling, "tag")
    assert values(purchase, "option.tag") == ["brace"]


def test_a_move_is_offered_only_where_it_can_be_made(hall, cy):
    hall.club.recruit("Rats", "Pip", "henchman", 10)
    hall.club.rule("Otto", status="dead")
    pages = {name: cy.get(f"/desk/ruling?target={hall.id(name)}") for name in ("Reavers:Pip", "Otto", "Fang")}
    assert [name for name, page in pages.items() if "Move to another" in page.text] == ["Fang"]
