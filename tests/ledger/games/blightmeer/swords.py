"""Two Blightmeer warbands for the tests, and short ways to bring them to a step of the post-game."""

from ledger import commands as c
from ledger import events as e
from ledger.rules.modifiers import loadouts, weapon_profile
from ledger.rules.names import Names
from ledger.rules.values import shown_values
from tests.club import Club, built_once
from tests.ledger.intake.files import FIXTURES, stock

CAP = {"move": 5, "melee": 12, "ranged": 12, "defence": 17, "agility": 8, "morale": 7}
CAP |= {"attacks": 1, "wounds": 1, "injury": 0, "pierce": 0}
JOE = CAP | {"melee": 14, "ranged": 14, "defence": 18}
DATA = FIXTURES / "blightmeer/data"


def begun(edition, **house):
    return Club("blightmeer", edition=edition, **house)


@built_once
def stocked(edition="0.91", **house):
    stock(club := begun(edition, **house), DATA)
    return club


@built_once
def locks_and_mud(edition="0.91", **house):
    """Two warbands of the invented factions, and one of none. Nobody is recruited yet."""
    club = stocked(edition, **house)
    club.do(c.Found("Locks", faction="Lockkeepers"), c.Found("Mud", faction="Mudfolk"), c.Found("Free"))
    return club


def hire(club, warband, name, kind, *items, **options):
    return club.do(c.Recruit(warband, name, kind, item=items, **options))


@built_once
def swords_and_ghouls(edition="0.91", **house):
    """Before their first battle. The Swords have 320 gold, two heroes and two henchmen; the Ghouls have no hero."""
    club = begun(edition, **house)
    club.found("Swords")
    club.recruit("Swords", "Cap", "leader", 75, **CAP)
    club.recruit("Swords", "Mage", "hero", 55, ["arcane"], melee=14, attacks=1)
    club.recruit("Swords", "Joe", "henchman", 30, **JOE)
    club.recruit("Swords", "Dog", "henchman", 20, ["animal"])
    club.found("Ghouls")
    club.recruit("Ghouls", "Zed", "henchman", 20, ["undead"])
    return club


def equip(club, holder, *items):
    for item in items:
        club.buy(holder, item)


def draw(club, **report):
    """A battle that brings the Swords no income dice, unless the report says so."""
    return club.battle("draw", Swords=report, Ghouls={})


def scarred(club, unit, face, **report):
    draw(club, out_of_action=[unit], **report)
    return club.answer(f"{unit}/scar", face)


def finish(club):
    """Answer whatever is open so that little changes: the Blight lingers, and every attempt fails its check."""
    dull = {"scar": 8, "blight": 10, "improve": 4, "improve-check": 20}
    while questions := club.campaign.questions():
        club.answer(questions[0].task.id, dull[questions[0].task.slot])


def asked(club, question):
    subject, slot = question.split("/")
    id = Names(club.state).holder(subject).id
    return next(q for q in club.campaign.questions() if (q.task.subject, q.task.slot) == (id, slot))


def effects_of(club, name):
    return [loadout.name for loadout in loadouts(club.state, Names(club.state).unit(name))]


def weapon(club, name):
    """The figures of the unit's latest item, as the roster shows them."""
    unit = Names(club.state).unit(name)
    return weapon_profile(club.state, shown_values(club.state, unit), unit.items[-1])


def events(outcome, kind):
    return [event for act in outcome.entry.acts for event in act.events if isinstance(event, kind)]


def explanations(outcome):
    return " ".join(event.why for event in events(outcome, e.NothingChanged))
