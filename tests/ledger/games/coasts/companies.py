"""Flagrant Coasts companies for the tests."""

from ledger import commands as c
from ledger.events import ValueChanged
from ledger.rules.names import Names
from tests.club import Club, built_once


class Coast(Club):
    def __init__(self, **house):
        super().__init__("coasts", **house)

    def fight(self, wolves=None, ravens=None, naval=False, **others):
        sides = {"Wolves": {"vp": 0, **(wolves or {})}, "Ravens": {"vp": 0, **(ravens or {})}}
        return self.battle(heading={"naval": naval}, **sides, **others)

    def muster(self, *sides, absent=()):
        return self.do(c.Muster(sides or ("Wolves", "Ravens"), tuple(absent)))

    def grant(self, holder, *conditions):
        return self.rule(holder, condition=conditions)

    def lines(self, name, value):
        """What skirmishes have done to a value, as (change, why)."""
        id = Names(self.state).holder(name).id
        events = [event for act in self.timeline.acts if isinstance(act.input, c.Answer) for event in act.events]
        return [(e.delta, e.why) for e in events if isinstance(e, ValueChanged) and (e.subject, e.value) == (id, value)]

    def deltas(self, name, value):
        return [delta for delta, _ in self.lines(name, value)]

    def fought(self, company, battle="b1"):
        side = self.state.battles[battle].side(self[company].id)
        return [self.state.name_of(id) for id in side.fought]

    def progress(self, company="Wolves"):
        return {line.name: line for line in self.campaign.game.progress(self.state, Names(self.state).warband(company))}

    def offered(self):
        return [option.value for option in self.campaign.questions("Wolves")[0].options]

    def third(self, fame=0, glory=0, points=1):
        self.found("Seals", fame=fame)
        self.recruit("Seals", "Orm", "captain", 4, glory=glory)
        self.recruit("Seals", "Rowers", "group", points)


@built_once
def wolves_and_ravens(**house):
    """The Wolves have Fame 3, Glory 2 and 8 points; the Ravens have Fame 4, Glory 4 and 10 points."""
    club = Coast(**house)
    club.found("Wolves", fame=3)
    club.recruit("Wolves", "Ragna", "captain", 4, glory=2)
    club.recruit("Wolves", "Huscarls", "group", 6, ["captains-group"], glory=3)
    club.recruit("Wolves", "Archers", "group", 2)
    club.recruit("Wolves", "Ulf", "champion", 3, glory=1)
    club.found("Ravens", fame=4)
    club.recruit("Ravens", "Cadoc", "captain", 5, glory=4)
    club.recruit("Ravens", "Riders", "group", 6, ["captains-group"], glory=4)
    club.recruit("Ravens", "Spears", "group", 3, glory=2)
    club.recruit("Ravens", "Slingers", "group", 1)
    return club


@built_once
def equals(**house):
    """Both have Fame 30 and 10 points, every unit has Glory 10, and no trait is left to choose."""
    club = wolves_and_ravens(**house)
    club.rule("Archers", cost=4)
    for company in ("Wolves", "Ravens"):
        club.set(company, fame=30)
        club.grant(company, "Brave", "Clever", "Generous", "Passionate", "Fearless")
        for unit in club[company].units:
            club.set(unit.name, glory=10)
    return club


def defeat(unit, how="routed", by=None, **flags):
    return {"unit": unit, "how": how, "by": by, **flags}


def losing(*defeats, **keys):
    return {"defeats": list(defeats), **keys}


class Listed(Coast):
    """The Wolves have the lists of this faction, and nobody yet."""

    def __init__(self, faction="open", **house):
        super().__init__(**house)
        self.do(c.Found("Wolves", faction=faction))

    def hire(self, name, type="", *traits, company="Wolves", force="", **fields):
        picks = {"trait": traits} if traits else {}
        self.do(c.Recruit(company, name, type, picks=picks, **fields), force=force)
        return self[name]

    def captain(self, *traits, cost=4, **fields):
        return self.hire("Ragna", "", *traits, role="captain", cost=cost, **fields)

    def hearth(self):
        """The Captain's Group, which has FS 12 without him."""
        return self.hire("Hearth", "Footmen", tag=("captains-group",))

    def rivals(self, faction="", **values):
        self.do(c.Found("Ravens", faction=faction, set=values))
        self.recruit("Ravens", "Cadoc", "captain", 5, glory=values.get("fame", 0))

    @property
    def market(self):
        return self.campaign.allowed.market(Names(self.state).warband("Wolves"))
