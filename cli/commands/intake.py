"""Commands that bring in a club's own rules, prices and rosters."""

import os
from itertools import groupby
from pathlib import Path

import click
from msgspec.structs import replace

from cli.terminal.options import Session, command, values_option
from cli.terminal.remedies import warn
from cli.terminal.show import as_json, grid, quoted, say, suggest
from ledger import Campaign, Refusal
from ledger import commands as c
from ledger.intake.documents import read_bytes
from ledger.intake.readers import house_file, read_catalogue, read_house, read_rosters
from ledger.rulebook import Catalogue, Item, Record, Row, Setting, UnitType
from ledger.rules import changes_in_words, labels
from ledger.state import State
from ledger.store import whole_file
from ledger.words.text import aside, assignments, counted, joined, listing, signed

_PROCEDURES = {"dies": "Dies.", "rests": "Sits out the next battle."}  # those that games share


@command("house --set score_win=2", "house --write rules.yaml", "house --file rules.yaml", reads=True, writes=True)
@values_option("set", "Rules to change, from now on.")
@click.option("--file", metavar="FILE", help="A YAML file of rules and tables to change, from now on.")
@click.option("--write", metavar="FILE", help="Write the rules in force as such a file; - prints it.")
def house(session: Session, set_: tuple[str, ...], file: str | None, write: str | None) -> None:
    """Show the rules and tables in force, or change them from now on."""
    changes = bool(set_) or file is not None
    if changes + (write is not None) + session.json > 1:
        raise click.UsageError("Change the rules, --write them, or show them as --json: one at a time.")
    if changes:
        _change_house(session, assignments(set_), file)
    elif write is not None:
        _write_house(session, write)
    else:
        _show_house(session, session.campaign.timeline.state)


def _change_house(session: Session, settings: dict[str, str], file: str | None) -> None:
    change, campaign = c.House(), session.campaign
    if session.done_before():
        return
    if file is not None:
        change, warnings = read_house(read_bytes(file), _source(file), campaign.timeline, campaign.game)
        warn(*dict.fromkeys(warnings))
    if settings or change != c.House():
        session.do(replace(change, set={**change.set, **settings}))
    else:
        say("These are the rules in force already. Nothing was written.")


def _write_house(session: Session, file: str) -> None:
    text = "# House rules. Edit them, then load them with: warledger house --file FILE\n"
    text += house_file(session.campaign.timeline.state)
    if file == "-" or session.dry_run:
        click.echo(text, nl=False)
        return
    with whole_file(Path(file)) as scratch:
        scratch.write_text(text, encoding="utf-8")
    say(f"Wrote {file}. Edit it, then load it:")
    suggest(f"warledger house --file {quoted(file)}")


def _show_house(session: Session, state: State) -> None:
    book = state.rulebook
    if session.json:
        tables = {name: _in_full(held) for name, held in state.tables.items()}
        as_json({"game": book.game, "edition": book.edition, "rules": state.house, "tables": tables})
        return
    rules = []
    for rule in book.house:
        changed = f"changed from {_setting(rule.default)}" if state.house[rule.name] != rule.default else ""
        rules.append([rule.name, _setting(state.house[rule.name]), aside(rule.text, changed)])
    grid(["Rule", "In force", "Meaning"], rules)
    for name, held in state.tables.items():
        say()
        say(aside(held.label, name, held.dice, "changed" if held != book.tables[name] else ""), bold=True)
        grid(["Roll" if held.dice else "Band", "Result", "Effect"], [_row(state, row) for row in held.rows])


def _setting(value: Setting) -> str:
    return str(value).lower() or "-"


def _row(state: State, row: Row) -> list[str]:
    label = labels(state)
    options = listing((label.get(option, option) for option in row.options), "or")
    if row.amount and options:
        options = f"{signed(row.amount)} to {options}"
    figure = options or (f"Amount {row.amount}" if row.amount else "")
    effects = joined(changes_in_words(state, row.change), "" if figure == row.name else figure)
    text, permanent = row.text or _PROCEDURES.get(row.then, ""), "Permanent." if row.permanent else ""
    return [row.roll, row.name, joined(effects and f"{effects}.", text, permanent, between=" ")]


@command("catalogue prices.xlsx", "catalogue wyrdcry/src/data", reads=True, writes=True)
@click.argument("path", required=False)
def catalogue(session: Session, path: str | None) -> None:
    """Show unit types and prices, or load them from now on.

    PATH is a price list in CSV or XLSX, or the data folder of Wyrdcry's online builder.
    """
    if path is not None and session.json:
        raise click.UsageError("Load a catalogue, or show it as --json: one at a time.")
    state = session.campaign.timeline.state
    if path is None:
        _show_catalogue(session, state)
    elif not session.done_before():
        change, warnings = read_catalogue(path, state, session.campaign.game)
        warn(*dict.fromkeys(warnings))
        session.do(change)


def _show_catalogue(session: Session, state: State) -> None:
    kinds, items = list(state.unit_types.values()), list(state.item_types.values())
    if session.json:
        as_json(_in_full(Catalogue(tuple(kinds), tuple(items), tuple(state.factions.values()))))
        return
    if not (kinds or items):
        say("The catalogue is empty. Load a price list, or the online builder's data folder:")
        suggest("warledger catalogue PATH")
    if kinds:
        kinds.sort(key=lambda kind: kind.faction)
        for key, group in groupby(kinds, key=lambda kind: kind.faction):
            if key:
                say(state.factions[key].name if key in state.factions else key, bold=True)
            grid(["Type", "Role", "Cost", "Details"], [_unit_type(state, kind) for kind in group])
            say()
    if items:
        grid(["Item", "Kind", "Cost", "Details"], [_item(state, item) for item in items])


def _unit_type(state: State, kind: UnitType) -> list[object]:
    adds_to_role = not kind.role and any(role.cost for role in state.rulebook.roles)
    details = [f"{labels(state).get(name, name)} {amount}" for name, amount in kind.values.items()]
    details += [f"{labels(state).get(name, name)} -" for name in kind.lacks]
    details += [*kind.tags, *(item.name for item in kind.gear), "" if kind.limit is None else f"at most {kind.limit}"]
    return [kind.name, kind.role, signed(kind.cost) if adds_to_role else kind.cost, joined(*details)]


def _item(state: State, item: Item) -> list[object]:
    added = {line.name: line.label for line in state.rulebook.profiles}  # to the bearer's own number
    figures = (
        f"{added[name]} {signed(amount)}" if name in added else f"{name.replace('_', ' ').capitalize()} {amount}"
        for name, amount in item.profile.items()
    )
    return [item.name, item.kind, item.cost, joined(*figures, changes_in_words(state, item.effects), *item.tags)]


def _in_full(line: object) -> object:
    """With the keys that the log leaves out when they are at their defaults."""
    if isinstance(line, tuple):
        return list(map(_in_full, line))
    if isinstance(line, Record):
        return {name: _in_full(getattr(line, name)) for name in line.__struct_fields__ if name != "id"}
    return line


@command("import pack.json --player Ann", "import rosters.xlsx", "-c copy.warledger import history.jsonl", writes=True)
@click.argument("file")
@click.option("--player", default="", help="Who plays what the file holds.")
def import_(session: Session, file: str, player: str) -> None:
    """Bring in a builder's export, a roster sheet, or a whole history.

    A .jsonl history goes into the new campaign that -c names.
    """
    if file.lower().endswith(".jsonl"):
        if player:
            raise click.UsageError("A history names its own players, so it takes no --player.")
        if session.reason:
            warn("A history is stored exactly as it was exported, so the reason does not go on record.")
        _import_history(session, file)
    elif not session.done_before():
        state, game, overruled = session.campaign.timeline.state, session.campaign.game, bool(session.writing["force"])
        joins, warnings = read_rosters(read_bytes(file), _source(file), state, game, player, overruled=overruled)
        warn(*dict.fromkeys(warnings))
        session.do(*joins)


def _import_history(session: Session, file: str) -> None:
    if not (session.named or os.environ.get("WARLEDGER_CAMPAIGN")):
        raise Refusal(f"A history is a new campaign. Name it: warledger -c NEW.warledger import {quoted(file)}")
    with Campaign.import_history(Path(file), session.where, key=session.key, dry_run=session.dry_run) as campaign:
        timeline = campaign.timeline
        say(f"{timeline.state.name}: {counted(len(timeline.entries), 'entry', 'entries')}, all sound. Its receipt:")
        suggest(campaign.receipt())
    say("A dry run: nothing was written." if session.dry_run else "The history is imported.", dim=True)


def _source(file: str) -> str:
    return "standard input" if file == "-" else file
