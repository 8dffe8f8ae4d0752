"""Two warbands of Mordheim, and short ways through a post-game."""

import re

from ledger import commands as c
from tests.club import built_once
from tests.ledger.games.wyrdcry.one.bands import One

HEROES = ("Hans", "Greta", "Otto", "Kurt", "Udo", "Veit")
STATISTICS = ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld")
_QUIET = {"d66": 44, "d6": 6, "2d6": 7, "3d6": 10}


def rows(table):
    return [tuple(cell.strip() for cell in line.split("|")) for line in table.strip().splitlines()]


def profile(numbers):
    return dict(zip(STATISTICS, map(int, numbers.split()), strict=True))


class City(One):
    def asked(self, warband="Reavers"):
        """Without their counts, and the warband's own without their subject."""
        return [question.partition(".")[0].removeprefix(f"{warband}/") for question in super().asked(warband)]

    def play(self, script, warband="Reavers", alone=False):
        """Give answers written `Greta/injury=22; gold 2d6=7`, with the dice where they are to be checked."""
        for line in filter(None, script.split("; ")):
            slot, dice, answer = re.fullmatch(r"(.+?)(?: (\d?d\d+))?=(.*)", line).groups()
            asked = self.asked(warband)
            assert asked == [slot] if alone else slot in asked, f"{asked} are open, and not {slot}"
            question = self.campaign.questions(warband)[asked.index(slot)]
            assert dice in (None, str(question.dice)), f"{slot} asks for {question.dice}"
            self.answer(question.id, answer)
        return self

    def skip_to(self, slot="", warband="Reavers"):
        while (open := self.campaign.questions(warband)) and (first := open[0]).task.slot != slot:
            if first.task.slot == "exploration":
                self.answer(first.id, ",".join("123456"[: first.dice.number]))
            else:
                self.answer(first.id, _QUIET[str(first.dice)] if first.dice else first.options[0].value)
        return self

    def only(self, *units, **side):
        return self.fight(absent=[unit.name for unit in self["Reavers"].units if unit.name not in units], **side)

    def explore(self, faces):
        """A draw that as many heroes fought as there are dice."""
        return self.only(*HEROES[: len(faces)]).play(f"exploration={','.join(faces)}")

    def hire(self, name, type, count=1, warband="Reavers", **values):
        self.do(c.Recruit(warband, name, type, count=count, set=values))
        return self

    def given(self, holder, *items, **values):
        self.rule(holder, item=items, set=values)
        return self


def empty(**house):
    return City("mordheim", **house)


@built_once
def band(faction="", **house):
    """The Reavers with nobody in them, and 5,000 gc."""
    (club := empty(**house)).do(c.Found("Reavers", "Ann", faction, {"gold": 5000}))
    return club


@built_once
def bands(faction="", heroes=3, enemy="Skaven", **house):
    """Each has 500 gc. Heroes have 20 xp and a Warrior's profile, Hans with Ld 8. Three Spearmen cost 25 each."""
    club, veteran = empty(**house), {"tag": ("human",), "set": {"xp": 20}}
    reavers = [c.Veteran("Hans", role="leader", tag=("human",), set={"xp": 20, "ld": 8})]
    reavers += [c.Veteran(name, role="hero", **veteran) for name in HEROES[1:heroes]]
    reavers.append(c.Veteran("Spearmen", cost=25, tag=("human",), set={"count": 3}))
    rats = (c.Veteran("Skit", role="leader", **veteran), c.Veteran("Nib", role="hero", **veteran))
    club.do(c.Join("Reavers", "Ann", faction, {"gold": 500}, units=tuple(reavers)))
    club.do(c.Join("Rats", "Bo", enemy, {"gold": 500}, units=(*rats, c.Veteran("Vermin", set={"count": 2}))))
    return club.given("Greta", "Sword", "Helmet", "Lantern").given("Spearmen", "Spear")
