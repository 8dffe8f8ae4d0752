"""All that a person can enter beside ordinary play, picked at random. Most of it is legal, and some is not."""

from ledger import Amend
from ledger import commands as c
from ledger.bots import ready
from ledger.rules.names import kind_of
from ledger.rules.tables import condition_rules

WHY = "why not"


def ruling(rng, timeline, holder):
    state, of = timeline.state, kind_of(holder)
    warband, value = state.warband_of(holder), rng.choice(list(holder.values) or ["none"])
    conditions = [rule.name for rule in condition_rules(state).values() if rule.of == of]
    changes = [
        {"add": {value: rng.randint(-3, 6)}},
        {"set": {value: rng.randint(0, 6)}},
        {"item": ("Sabre",)},
        *({"condition": (name,)} for name in rng.sample(conditions, min(1, len(conditions)))),
        *({"remove_condition": (held.name,)} for held in holder.conditions[:1]),
        *({"remove_item": (item.name,)} for item in holder.items[:1]),
        *({"leader": unit.id} for unit in warband.units[-1:]),
    ]
    if of == "unit":
        changes += [
            {"status": rng.choice(["dead", "ready", "resting", "dismissed"])},
            {"status": "captive", "captor": rng.choice(list(state.warbands))},
            {"tag": (rng.choice(state.rulebook.tags or ["odd"]),)},
            *({"remove_tag": (tag,)} for tag in holder.tags[:1]),
            {"role": rng.choice(state.rulebook.roles).name},
            {"cost": rng.randint(0, 90)},
        ]
    else:
        changes += [{"status": rng.choice(["active", "active", "retired", "disbanded"])}, {"player": "Zed"}]
        changes += [{rng.choice(["asset", "remove_asset"]): (asset.name,)} for asset in state.rulebook.assets[:2]]
    about = rng.choice(["", "", *state.disputes, *list(state.battles)[-1:]])
    return c.Ruling(holder.id, WHY, about, **rng.choice(changes))


def house_rule(rng, state):
    rule = rng.choice(state.rulebook.house)
    if isinstance(rule.default, bool):
        return c.House({rule.name: not state.house[rule.name]})
    if isinstance(rule.default, int):
        return c.House({rule.name: rng.choice([rule.default + rng.randint(-2, 4), rule.default * 2, 66])})
    return c.House({rule.name: rng.choice(rule.choices or ["score,won", ""])})


def draw(rng, state):
    ids = [id for id, warband in state.warbands.items() if warband.status == "active"]
    absent = tuple(id for id in ids[2:] if rng.random() < 0.2)
    table = (",".join(ids[:2]),) if rng.random() < 0.3 else ()
    by, odd = rng.choice(["rotation", "standings"]), rng.choice(["bye", "three"])
    return c.Pair(absent, table, by, odd, rng.choice([(), ("Raid", "Ambush")]), again=rng.random() < 0.3)


def whim(rng, timeline):
    """A command that holds ids."""
    state = timeline.state
    unit, warband = rng.choice(list(state.units.values())), rng.choice(list(state.warbands.values()))
    holder, act = rng.choice([unit, warband]), rng.choice(timeline.acts[-60:])
    disputed = rng.choice([act.ref, act.id, f"0{act.id}", f"{holder.id}/{rng.choice(list(holder.values) or 'x')}"])
    return rng.choice(
        [
            *(ruling(rng, timeline, holder) for _ in range(4)),
            house_rule(rng, state),
            draw(rng, state),
            c.Transfer(unit.id, warband.id, WHY),
            c.Dismiss(unit.id),
            *([c.Dismiss(unit.id, 1), c.Recruit(unit.warband, unit.name)] if unit.count > 1 else []),
            *(c.Give(unit.warband, item.name, unit.id) for item in state.warband_of(unit).items[: unit.count - 1]),
            c.Rename(unit.id, rng.choice(["Bob", "-Ace", warband.id.upper(), rng.choice(list(state.units)), "B1"])),
            c.Rename(warband.id, rng.choice(["Herons", "-Voles-"])),
            c.Check(warband.id, {"score": warband.values["score"]}),
            c.Note(rng.choice([holder.id, *state.battles]), WHY),
            c.Roll(rng.choice(["2d6", "d66", "2d66"]), WHY),
            *[c.Dispute(disputed, WHY)] * 2,
            *(c.Uphold(ref, WHY) for ref in state.disputes[:1]),
            *(c.Confirm(battle, warband.id) for battle in warband.battles[-1:]),
            *(c.Give(unit.id, item.name, rng.choice([unit.warband, warband.id])) for item in unit.items[:1]),
            *(c.Sell(unit.id, item.name) for item in unit.items[:1]),
            *(c.Dismiss(captive.id) for captive in state.captives()[:1]),
            *(c.Ransom(captive.id, rng.choice(["favour", "free", "20"])) for captive in state.captives()[:1]),
            *(c.Offer(captive.id, "free", captive.held_by) for captive in state.captives()[:1]),
            *(c.Decline(id) for id in state.offers),
            *([c.Retire(warband.id)] if rng.random() < 0.5 else []),
        ]
    )


def each(victors):
    return victors if isinstance(victors, list) else [victors]


def with_teams(rng, report, sides):
    """Two of a bot's sides are allies, and of four often the others too. What allies did to each other is left out."""
    order = rng.sample(sides, len(sides))
    teams = [order[:2], *([order[2:]] if order[3:] and rng.random() < 0.7 else [])]
    for team in teams:
        friends = {unit.id for side in team for unit in side.units}
        for facts in (report["sides"][side.id] for side in team):
            for key in ("out_of_action", "captured"):
                if key in facts:
                    facts[key] = {unit: by for unit, by in facts[key].items() if friends.isdisjoint(each(by))}
            if facts.get("underdog"):  # it may have been behind its ally only
                facts["underdog"] = []
    named = [[side.id for side in team] for team in teams]
    return report | rng.choice([{"teams": named}, {"winner": named[0], "teams": named[1:]}])


def varied(rng, report, sides):
    """A bot's report with a round in any order, and some units left at home. Now and then a forfeit in its place."""
    heading = {"round": rng.choice([None, 1, 2, 2, 3, 4])}
    if rng.random() < 0.12:
        named = [side.id for side in sides[: rng.randint(1, len(sides))]]
        return heading | {"forfeit": True, "winner": rng.choice([*named, "draw"]), "sides": dict.fromkeys(named)}
    told = repr(report)
    for side in sides:
        spare = [unit.id for unit in ready(side) if repr(unit.id) not in told]
        report["sides"][side.id]["absent"] = [id for id in spare if rng.random() < 0.25]
    return report | heading


def other_option(rng, act):
    """An amendment of one option of an act, or of one key of a report."""
    order, options = act.input, {}
    match order:
        case c.Buy() | c.Recruit():
            options = {"cost": str(rng.randint(0, 300))}
        case c.Ruling():
            options = rng.choice([{"reason": "on second thoughts"}, *({"add": f"{name}=1"} for name in order.add)])
        case c.Rename():
            options = {"name": "Sue"}
        case c.Note():
            options = {"text": "on second thoughts"}
        case c.Transfer() | c.Dispute() | c.Uphold():
            options = {"reason": "on second thoughts"}
        case c.House():
            options = {"set": "score_win=2"}
        case c.Fight():
            side = rng.choice(order.report.sides).warband
            allies = ",".join(each.warband for each in order.report.sides[:2])
            changes = [{"round": str(rng.randint(1, 4))}, {"winner": side}, {f"{side}.absent": ""}]
            options = rng.choice([*changes, *([{"teams": allies}, {"teams": ""}] if order.report.sides[2:] else [])])
    return Amend(act.id, options=options)
