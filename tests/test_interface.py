"""Everything that a user's program may rely on is listed in interface.json.

A line may be added there, on purpose, for something new. None may be changed or removed once it is released.
"""

import inspect
import json
import shutil
from pathlib import Path

import click
import msgspec

import ledger
import projections
from cli.main import warledger as root
from cli.serve.addresses import Site
from cli.serve.app import create_app
from cli.serve.state import ServerState
from tests.cli.serve.start.laptop import Laptop

PINNED = Path(__file__).with_name("interface.json")
FIXTURES = Path(__file__).parent.parent / "fixtures" / "campaigns"
VIEWS = ("roster --all", "standings", "battles", "pending", "log --all", "audit", "audit w2/score", "audit b1", "dice")
VIEWS += ("replay b1", "verify", "receipt", "house", "catalogue", "schedule", "leaders")
NAMED_BY_THE_GAME = ("values", "change", "effects", "profile", "rules", "tables")
NAMED_BY_THE_GAME += ("assets", "conditions", "report", "steps", "gear")
METHODS = "create open close do battle undo redo take_back plan apply questions refresh receipt verify"


def commands():
    def spelt(parameter):
        needed = "!" * parameter.required
        return (
            "/".join(parameter.opts) + needed if isinstance(parameter, click.Option) else f"<{parameter.name}>{needed}"
        )

    return {name: " ".join(map(spelt, root.get_command(None, name).params)) for name in root.list_commands(None)}


def keys(data, path="", listed=False):
    if isinstance(data, list):
        return {key for part in data for key in keys(part, path, listed=True)}
    if not isinstance(data, dict) or (not listed and path.rstrip(".").rpartition(".")[2] in NAMED_BY_THE_GAME):
        return set()
    return {found for key, part in data.items() for found in (path + key, *keys(part, f"{path}{key}."))}


def python():
    def parameters(function):
        listed = inspect.signature(function).parameters.values()
        return " ".join(f"{'*' * (p.kind is p.KEYWORD_ONLY)}{p.name}{'?' * (p.default is not p.empty)}" for p in listed)

    orders = {f"commands.{name}": getattr(ledger.commands, name) for name in ledger.commands.__all__}
    structs = {name: kind for name in ledger.__all__ if isinstance(kind := getattr(ledger, name), type(msgspec.Struct))}
    methods = {f"Campaign.{name}": getattr(ledger.Campaign, name) for name in METHODS.split()}
    views = {f"projections.{name}": getattr(projections, name) for name in projections.__all__}
    listed = {name: parameters(thing) for name, thing in (orders | structs | methods | views).items()}
    return {"ledger.__all__": " ".join(ledger.__all__), "Outcome": " ".join(ledger.Outcome._fields)} | listed


def test_the_interface_is_as_pinned(warledger, own_settings, tmp_path):
    found = {view: set() for view in VIEWS}
    for stored in sorted(FIXTURES.glob("*.warledger")):
        shutil.copy(stored, "club.warledger")
        warledger("pair")
        first = json.loads(warledger("roster --json"))["warbands"][0]["id"]
        for view in VIEWS:
            found[view] |= keys(json.loads(warledger(f"{view.replace('w2', first)} --json")))
    routes = [*create_app(ServerState("club.warledger", "Ann", Site(port=8040))).url_map.iter_rules()]
    routes += Laptop(tmp_path).app.url_map.iter_rules()
    offered = {
        "commands": commands(),
        "json": {view: " ".join(sorted(found[view])) for view in VIEWS},
        "routes": {rule.rule: " ".join(sorted(rule.methods - {"HEAD", "OPTIONS"})) for rule in sorted(routes, key=str)},
        "python": python(),
    }
    (tmp_path / "interface.json").write_text(json.dumps(offered, indent=2) + "\n")
    assert offered == json.loads(PINNED.read_text()), f"what is offered now is in {tmp_path / 'interface.json'}"
