"""Two Noctvale retinues, and short ways through their post-games."""

from msgspec.structs import replace

from ledger import commands as c
from ledger.events import ValueChanged
from tests.club import Club, built_once

ATTRIBUTES = ("m", "cc", "rc", "mt", "sk", "df", "wi", "sa", "w")
STEADY = dict(zip(ATTRIBUTES, (6, 3, 3, 3, 3, 3, 3, 4, 3), strict=True))


class Retinues(Club):
    """The Lanterns have 585 Crowns and the Crows 795. Dov is a steady fighter of the ranks."""

    def __init__(self, **house):
        super().__init__("noctvale", **house)
        self.found("Lanterns")
        self.recruit("Lanterns", "Vera", "leader")
        self.recruit("Lanterns", "Bram", "elite", type="stout")
        self.recruit("Lanterns", "Cass", "specialist", type="keen")
        self.recruit("Lanterns", "Dov", "rank")
        self.recruit("Lanterns", "Eli", "rank", type="stunty")
        self.recruit("Lanterns", "Hound", "companion", 40, m=8)
        self.buy("Bram", "Sword", 25, "melee")
        self.found("Crows")
        self.recruit("Crows", "Mora", "leader")
        self.recruit("Crows", "Nix", "rank")
        self.recruit("Crows", "Orr", "rank")

    def draw(self, crows=None, **lanterns):
        return self.battle("draw", Lanterns=lanterns, Crows=crows)

    def win_at(self, location):
        return self.battle("Lanterns", {"location": location}, Lanterns=None, Crows=None)

    def play(self, **answers):
        """`Dov_doom_choice="cc"` answers Dov/doom-choice."""
        for question, value in answers.items():
            self.answer(question.replace("_", "/", 1).replace("_", "-"), value)

    def asked(self, warband="Lanterns"):
        return {f"{self.state.name_of(q.task.subject)}/{q.task.slot}" for q in self.campaign.questions(warband)}

    def to_economy(self, warband="Lanterns", scavengers="none"):
        """Find nothing on the generic table."""
        self.answer(f"{warband}/scavengers", scavengers)
        self.answer(f"{warband}/survival", 3)

    def finish(self, *warbands):
        for warband in warbands or ["Lanterns"]:
            if f"{warband}/scavengers" in self.asked(warband):
                self.to_economy(warband)
            self.answer(f"{warband}/economy", "done")

    def doom(self, name, roll, choice=None):
        """A battle that takes the fighter through the Doom Table."""
        self.draw(out_of_action=[name])
        self.answer(f"{name}/casualty", 2)
        self.answer(f"{name}/doom", roll)
        if choice:
            self.answer(f"{name}/doom-choice", choice)

    def attributes(self, name):
        return {attribute: getattr(self[name], attribute) for attribute in ATTRIBUTES}

    def changes(self, name, value):
        """The audit trail after the opening balance, as (delta, why)."""
        events = [event for act in self.timeline.acts for event in act.events if isinstance(event, ValueChanged)]
        return [(e.delta, e.why) for e in events if (e.subject, e.value) == (self[name].id, value)][1:]

    def house_row(self, name, roll, **fields):
        table = self.state.tables[name]
        rows = tuple(replace(row, **fields) if row.roll == roll else row for row in table.rows)
        self.do(c.House(tables={name: replace(table, rows=rows)}))


class Listed(Retinues):
    """The Lanterns have a faction, 5000 Crowns and no fighter yet. The Crows have no faction, and Mora to lead them."""

    def __init__(self, faction, **house):
        Club.__init__(self, "noctvale", **house)
        self.do(c.Found("Lanterns", "Ann", faction, {"crowns": 5000}))
        self.found("Crows")
        self.recruit("Crows", "Mora", "leader")

    def hire(self, name, role="", type="", cost=None, tag="", item="", **picks):
        """Several picks or items go in one text, with semicolons."""
        picks = {kind: several(names) for kind, names in picks.items()}
        return self.do(c.Recruit("Lanterns", name, type, role, cost, several(tag), item=several(item), picks=picks))

    def advance(self, name, what, **args):
        self.set(name, xp=20)
        return self.perform("advance", name, what=what, **args)

    @property
    def market(self):
        return self.campaign.allowed.market(self.state.warbands[self["Lanterns"].id])

    def offered(self, *taken):
        """The hint of each option, by pick, after picks such as `role:elite`."""
        draft = self.market.draft([tuple(each.split(":")) for each in taken])
        stocked = (shelf for shelf in draft.shelves() if shelf.options)
        return {shelf.pick.name: {way.value: way.hint for way in shelf.options} for shelf in stocked}


listed = built_once(Listed)


def several(names):
    return tuple(filter(None, names.split("; ")))
