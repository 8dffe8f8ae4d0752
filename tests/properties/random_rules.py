"""Rules files made at random. `slips` is the chance of each part being nonsense."""

JUNK = [None, "", "x", "d6 d6", "1 +", "min(1", "-1", "10 ** 9", "999999999 * 999999999", "a/b", "skill:", [], {}, [[]]]
TABLES = ("ruins", "chest", "omen")
GAME = {
    "title": "Mudlark",
    "purse": "coins",
    "roles": {"skipper": {"cost": 30, "leads": True}, "hand": {"cost": 10}},
    "standings": ["won", "might"],
}


class RandomRules:
    def __init__(self, rng, roles=("skipper", "hand"), anchors=("one", "two"), slips=0.0):
        self.rng, self.roles, self.anchors, self.slips = rng, roles, anchors, slips

    def slip(self, sound):
        return self.rng.choice(JUNK) if self.rng.random() < self.slips else sound

    def some(self, **keys):
        return {key.rstrip("_"): self.slip(make()) for key, make in keys.items() if self.rng.random() < 0.25}

    def expression(self, of, depth=2, in_figure=False):
        rng = self.rng
        names = ["shards", "might", "tokens", "victory", "defeat", "played", "won", "assets", 'has("Mill")', "score"]
        if of == "unit":
            names += ["luck", "deeds", "fought", "fell", "takedowns", "leader", "resting", "cost / 30", 'has("boon")']
        if not depth or rng.random() < 0.4:
            return rng.choice([*names, *"0112233"])
        left, right = (self.expression(of, depth - 1, in_figure) for _ in range(2))
        forms = [
            *[f"({left} {rng.choice(['+', '-', '*', '/', '>=', '<', '==', 'and', 'or'])} {right})"] * 4,
            f"(not {left})",
            f"{rng.choice(['min', 'max'])}({left}, {right})",
            f"{rng.choice(['count', 'total'])}({self.expression('unit', depth - 1, in_figure)})",
        ]
        figure = f"{rng.choice(['own', 'enemy'])}({self.expression('warband', depth - 1, True)})"
        return rng.choice(forms if in_figure else [*forms, figure])

    def amount(self, of):
        return self.rng.choice(["d3", "1", "-d6", "2d6 - 5", self.expression(of), f"d6 + {self.expression(of, 1)}"])

    def do(self, of, depth=2, tables=TABLES, repeated=False):
        return self.slip([self.effect(of, depth, tables, repeated) for _ in range(self.rng.choice([1, 1, 2, 3]))])

    def effect(self, of, depth, tables, repeated):
        rng = self.rng
        common = self.some(when=lambda: self.expression(of), times=lambda: rng.choice(["2", "d3", "min(tokens, 2)"]))
        repeated = repeated or "times" in common

        def do(subject=of):
            return self.do(subject, depth - 1, tables, repeated)

        values = ["shards", "score", *(["luck", "cost"] if of == "unit" else [])]
        kinds = [
            *[lambda: {"change": {name: self.amount(of) for name in rng.sample(values, rng.randint(1, 2))}}] * 3,
            lambda: {"gain": "Candle"} | self.some(count=lambda: "d3"),
            lambda: {rng.choice(["condition", "cure"]): rng.choice(["Feared", "spell:Spark"])},
            lambda: {"condition": "spell:"} | self.some(name=lambda: "lore"),
            *[lambda: {"stop": True}] * repeated,
        ]
        if of == "unit":
            kinds += [
                lambda: {"rest": rng.choice(["1", "d2"])},
                lambda: {"role": rng.choice(self.roles)},
                lambda: {rng.choice(["condition", "cure"]): "Starborn"},
                lambda: {rng.choice(["die", "robbed", "robbed"]): True, "when": "fell or luck == 0"},
            ]
        if tables:
            more = {"bonus": lambda: self.expression(of, 1), "reroll": lambda: "2-3"}
            kinds += [lambda: {"roll": rng.choice(tables)} | self.some(**more)] * 2
        if depth:
            kinds += [
                lambda: {"if": rng.choice(["d6 >= 4", self.expression(of)]), "do": do()} | self.some(else_=do),
                lambda: {"choose": {"This": do(), "That": do(), "Neither": []}},
                lambda: {"pick": self.expression("unit"), "do": do("unit")},
                lambda: {"each": rng.choice(["fell", "leader", "deeds"]), "do": do("unit")},
                lambda: {"do": do()},
            ]
        return self.slip({key: self.slip(said) for key, said in (common | rng.choice(kinds)()).items()})

    def table(self, name):
        """One leads only to those after it, and its last row perhaps to itself."""
        later = TABLES[TABLES.index(name) + 1 :]
        rows = [
            {"roll": "1-2", "name": "Low", "do": self.do("warband", 1, later)},
            {"roll": "3-5", "name": "Marked"} | self.some(gives=lambda: "boon", change=lambda: {"shards": 1}),
            {"roll": "6", "name": "High"} | self.some(do=lambda: [{"roll": name}]),
        ]
        return {"dice": self.slip("d6"), "rows": [{key: self.slip(said) for key, said in row.items()} for row in rows]}

    def step(self):
        anchor = self.some(**{self.rng.choice(["after", "before"]): lambda: self.rng.choice(self.anchors)})
        keys = anchor | self.some(when=lambda: self.expression("warband"))
        if self.rng.random() < 0.5:
            return keys | {"for": self.slip(self.rng.choice(["fell", "deeds", "leader"])), "do": self.do("unit")}
        return keys | {"do": self.do("warband")}

    def additions(self):
        sections = {
            "values": {
                "shards": {"of": "warband", "opens": self.slip(self.rng.choice([0, 2]))},
                "luck": {"of": self.slip("unit"), "opens": 1, "cap": self.slip(self.rng.choice([2, 5]))},
                "might": {"is": self.slip("shards + total(luck) + 2 * assets + won")},
            },
            "conditions": {
                "Starborn": {"kind": "boon", "change": {"luck": 1}, "permanent": True},
                "Feared": {"of": "warband"},
            },
            "kinds": ["spell"],
            "report": {"tokens": {"label": "Tokens"}, "deeds": {"of": "unit"}},
            "tables": {name: self.table(name) for name in TABLES},
            "steps": {"one": self.step(), "two": self.step()},
            "assets": {"Mill": {"do": self.do("warband", 1)}, "Tower": {"text": "It stands."}},
        }
        return {name: self.slip(section) for name, section in sections.items()}

    def whole_game(self):
        rules = self.additions()
        if isinstance(rules["values"], dict):
            rules["values"]["coins"] = {"of": "warband", "opens": 150}
        return {"game": {key: self.slip(said) for key, said in GAME.items()}} | rules
