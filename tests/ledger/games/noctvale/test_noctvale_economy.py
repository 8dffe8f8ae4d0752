import pytest

from ledger import commands as c
from ledger.errors import Overrulable, Refusal
from ledger.rulebook import Catalogue, UnitType
from tests.club import refused
from tests.ledger.games.noctvale.retinues import ATTRIBUTES, STEADY, Retinues


def test_relics_and_trading_wait_for_step_7(club):
    club.draw(relics=2, crowns=20)
    assert (club["Lanterns"].relics, club["Lanterns"].crowns) == (0, 605)
    with pytest.raises(Overrulable, match="trading step"):
        club.buy("Dov", "Club", 10)
    club.to_economy()
    club.buy("Dov", "Club", 10)
    assert (club["Lanterns"].relics, club["Lanterns"].crowns) == (2, 595)


@pytest.mark.parametrize(("count", "price"), list(enumerate([15, 30, 40, 55, 70, 80, 95, 110], 1)))
def test_the_price_of_relics(club, count, price):
    club.set("Lanterns", relics=9)
    club.do(c.Sell("Lanterns", "Relics", count))
    assert (club["Lanterns"].crowns, club["Lanterns"].relics) == (585 + price, 9 - count)


@pytest.mark.parametrize(
    ("held", "seller", "count", "cause"),
    [(9, "Lanterns", 9, "1 to 8"), (1, "Lanterns", 2, "have 1 Relic"), (1, "Dov", 1, "belong to the retinue")],
)
def test_impossible_sales_are_refused(club, held, seller, count, cause):
    club.set("Lanterns", relics=held)
    with pytest.raises(Refusal, match=cause):
        club.do(c.Sell(seller, "relics", count))


def test_there_is_one_sale_a_postgame_and_the_rest_keep(club):
    club.draw(relics=3)
    club.to_economy()
    club.do(c.Sell("Lanterns", "relics"))
    club.finish("Lanterns", "Crows")
    with pytest.raises(Overrulable, match="one sale"):
        club.do(c.Sell("Lanterns", "relics"))
    club.draw()
    club.to_economy()
    club.do(c.Sell("Lanterns", "relics", 2))
    assert (club["Lanterns"].crowns, club["Lanterns"].relics) == (585 + 15 + 30, 0)


@pytest.mark.parametrize(("rounding", "price"), [("down", 12), ("up", 13)])
def test_gear_sells_for_half(rounding, price):
    club = Retinues(sell_rounding=rounding)
    club.do(c.Sell("Bram", "Sword"))
    assert club["Lanterns"].crowns == 585 + price


@pytest.mark.parametrize(("role", "cost"), [("leader", 125), ("elite", 75), ("specialist", 60), ("rank", 40), ("", 40)])
@pytest.mark.parametrize(
    ("ancestry", "values", "extra"),
    [
        ("", "633333343", 0),
        ("steady", "633333343", 0),
        ("keen", "733343433", 10),
        ("stout", "533434333", 10),
        ("stunty", "633243332", -10),
    ],
)
def test_role_and_ancestry_give_cost_and_attributes(club, role, cost, ancestry, values, extra):
    club.found("Owls")
    club.recruit("Owls", "Pell", role, type=ancestry)
    assert (club["Owls"].crowns, club["Owls"].roster_cost) == (1000 - cost - extra, cost + extra)
    assert club.attributes("Pell") == dict(zip(ATTRIBUTES, map(int, values), strict=True))


def test_a_house_rule_changes_the_cost_of_a_role():
    assert Retinues(cost_rank=55)["Eli"].cost == 45


def test_a_clubs_catalogue_keeps_the_attributes_that_it_leaves_out(club):
    club.do(c.Stock(Catalogue(units=(UnitType("keen", cost=20), UnitType("Ogre", cost=50, values={"w": 5})))))
    club.recruit("Crows", "Pell", type="keen")
    club.recruit("Crows", "Grum", type="ogre")
    assert (club["Pell"].cost, club["Pell"].m) == (60, 7)
    assert (club["Grum"].cost, club.attributes("Grum")) == (90, STEADY | {"w": 5})


def test_a_companion_has_its_own_cost_and_values_and_may_be_dismissed(club):
    assert (club["Hound"].values, club["Hound"].cost) == ({"xp": 0, "m": 8}, 40)
    with refused(Refusal, "--cost"):
        club.recruit("Lanterns", "Raven", "companion")
    club.do(c.Dismiss("Hound"))
    assert club["Hound"].status == "dismissed"


def test_a_retinue_holds_15_fighters_and_any_companions(club):
    for number in range(10):
        club.recruit("Lanterns", f"Recruit {number}")
    club.recruit("Lanterns", "Raven", "companion", 10)
    with pytest.raises(Overrulable, match="15 fighters"):
        club.recruit("Lanterns", "Pell")


def test_a_recruited_caster_meets_the_same_limits(club):
    with pytest.raises(Overrulable, match="Wi or Sa of 4"):
        club.recruit("Crows", "Pell", type="stout", tags=["caster"])
    club.recruit("Crows", "Pell", tags=["caster"])
    with pytest.raises(Overrulable, match="1 Caster"):
        club.recruit("Crows", "Quill", tags=["caster"])


def test_an_imported_veteran_is_taken_as_written(club):
    veteran = c.Veteran("Pell", tag=("caster",), set={"sa": 3}, conditions=("Shattered Nerve", "feat:Dodge"))
    club.do(c.Join("Owls", units=(veteran,)))
    assert (club["Pell"].sa, club["Pell"].conditions, club.open()) == (3, ["Dodge", "Shattered Nerve"], set())
