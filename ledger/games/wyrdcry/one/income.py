"""Step 4: Sticky Fingers, the delivery of shards, and income."""

from ledger import effects
from ledger.games.wyrdcry.one import book, factions
from ledger.games.wyrdcry.one.battle import reported, standing
from ledger.rules.tables import row_for, span
from ledger.step import Step
from ledger.words.text import counted


def open_pockets(step: Step) -> None:
    for unit in step.warband.units:
        if unit.has("Sticky Fingers"):
            step.open("sticky", unit)


def sticky(step: Step) -> None:
    if step.warband[book.SHARDS] > 0:
        row = step.roll_on("sticky", f"{step.unit.name} has Sticky Fingers. Roll to see whether a shard goes missing.")
        effects.apply_row(step, step.warband, row)


def income(step: Step) -> None:
    state, warband = step.state, step.warband
    shards = max(warband[book.SHARDS], 0)
    effects.change(step, warband, book.SHARDS, -shards, "delivered")
    effects.change(step, warband, book.FAVOUR, shards, f"{counted(shards, 'shard')} delivered")
    effects.change(step, warband, book.FAVOUR, int(step.battle.side(warband.id).result == "won"), "the win")
    for unit in standing(step):
        effects.change(step, warband, book.FAVOUR, int(unit.has("Bootlicker")), f"{unit.name}, a Bootlicker")
    favour, table = warband[book.FAVOUR], state.tables["standing"]
    higher = sorted(low for low, _ in (span(row.roll) for row in table.rows) if low > favour)
    bounty = higher[:1] if "bounty" in reported(step).underdog else []
    row, price = (row_for(each, max([favour, *bounty])) for each in (table, state.tables["shard_price"]))
    effects.earn(step, warband, row.amount, f"income at {row.name}{', by the bounty' * bool(bounty)}")
    effects.earn(step, warband, shards * price.amount, f"{counted(shards, 'shard')} at {price.amount}")
    for province in factions.provinces(state, warband):
        effects.earn(step, warband, province.amount, province.name)
