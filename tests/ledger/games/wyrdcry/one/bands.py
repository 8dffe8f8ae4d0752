"""Two warbands of edition 1.0, and short ways through an aftermath."""

from ledger import Refusal
from ledger import commands as c
from ledger.rules.wording import spell
from tests.club import Club, built_once, refused
from tests.ledger.intake.files import FIXTURES, stock

DATA = FIXTURES / "builder-1.0/data"
HUMAN = {"move": 5, "fight": 3, "shoot": 3, "armour": 0, "health": 14, "bravery": 4}
FIVE = ("Hans", "Greta", "Otto", "Pip", "Kurt")
MAGIC = (
    *("Phylactery of Cassandora", "Scepter of Count Steinhardt", "Skitterflute", "Rope of Pieter"),
    *("Von Adelbrecht's Compass", "Grimoire of the Howling Choir"),
)
# The answers with which least happens. Any other question of `skip_to` takes its first option.
_QUIET = {"renown": 1, "party": "none", "injury": 4, "sticky": 6}


class One(Club):
    def asked(self, warband="Reavers"):
        """The open questions in their order, as Subject/slot with any count."""
        return [spell(self.state, q.task.id).partition("/")[2] for q in self.campaign.questions(warband)]

    def options(self, warband="Reavers"):
        """Of the first open question."""
        return [option.label for option in self.campaign.questions(warband)[0].options]

    def play(self, script, warband="Reavers"):
        """Give answers written `Subject/slot=answer; …`, each of which must be to the first open question."""
        for line in filter(None, script.split("; ")):
            question, _, answer = line.partition("=")
            assert self.asked(warband)[:1] == [question], f"{self.asked(warband)} are open, and not {question}"
            self.answer(self.campaign.questions(warband)[0].id, answer)
        return self

    def skip_to(self, slot="", warband="Reavers"):
        """Answer quietly up to this slot, or to the end."""
        while (open := self.campaign.questions(warband)) and (first := open[0]).task.slot != slot:
            quiet = 44 if str(first.dice).lower() == "d66" else _QUIET.get(first.task.slot)
            self.answer(first.id, quiet or first.options[0].value)
        return self

    def finish(self):
        for warband in list(self.state.warbands.values()):
            self.skip_to(warband=warband.name)
        return self

    def fight(self, winner="draw", warband="Reavers", rats=None, **side):
        self.battle(winner, **{warband: side, "Rats": rats or {}})
        return self

    def fell(self, *units, **side):
        return self.fight(out_of_action=dict.fromkeys(units, "Skit"), **side)

    def explore(self, dice, party=FIVE, **side):
        """A battle in which nobody gains renown, and as many of the party as there are dice."""
        members = ",".join(party[: dice.count(",") + 1])
        return self.fight(**side).skip_to("party").play(f"Reavers/party={members}; Reavers/explore={dice}")

    def level(self, unit, warband="Reavers"):
        """A battle that only this unit fights, and its first roll gains a level."""
        absent = [other.name for other in self[warband].units if other.name != unit]
        return self.fight(warband=warband, absent=absent).play(f"{unit}/renown=6", warband)

    def has(self, holder, *conditions):
        self.rule(holder, condition=conditions)
        return self

    def raised(self, faction, provinces="", **units):
        """Found the Band, with units given as name=type. A leader learns Warcry."""
        self.do(c.Found("Band", "Cy", faction))
        self.play(provinces and f"Band/province={provinces}", "Band")
        for name, type in units.items():
            self.recruit("Band", name, type=type)
            while self.asked("Band"):
                slot = self.asked("Band")[0]
                self.answer(slot, {"talent": "Warcry", "mutation": 11, "training": "fight"}[slot.partition("/")[2]])
        return self

    def shows(self, name, **expected):
        shown = {key: getattr(self[name], key) for key in expected}
        assert shown == expected, f"{name} shows {shown}"

    def refuses(self, question, answer, match="not a legal answer"):
        with refused(Refusal, match):
            self.answer(question, answer)

    def replays(self):
        self.campaign.verify()
        others = [replayed for replayed in self.campaign.replay() if replayed.verdict != "agrees"]
        assert not others, others


def empty(**house):
    return One(edition="1.0", **house)


@built_once
def bands(**house):
    """The Reavers have 500 gc and the Rats 800. Each has reputation 1, and no faction."""
    club = empty(**house)
    club.found("Reavers")
    club.recruit("Reavers", "Hans", "leader", 120, ["human"], **HUMAN)
    club.answer("Hans/talent", "Second Wind")
    for name, role, cost in (("Greta", "hero", 105), ("Otto", "hero", 85), ("Pip", "", 60), ("Kurt", "", 60)):
        club.recruit("Reavers", name, role, cost, ["human"], **HUMAN)
    club.recruit("Reavers", "Fang", "henchman", 40, ["beast"])
    club.buy("Greta", "Mace", 20, "melee")
    club.buy("Pip", "Axe", 10, "melee")
    club.found("Rats")
    club.recruit("Rats", "Skit", "leader", 140, ["skaven"])
    club.answer("Skit/talent", "Stealthy")
    club.recruit("Rats", "Nib", "henchman", 60)
    return club


@built_once
def listed(**house):
    """The same, with the invented builder's data as the catalogue."""
    stock(club := bands(**house), DATA)
    return club
