"""A club's own values and territories: a new one, or the one that the address names."""

import re

from flask import abort, request

from cli.serve.request import Request
from cli.serve.routing import back_to, page
from cli.serve.views.house import effects
from cli.serve.views.house.edit import Edit, Fields, save
from ledger import Outcome
from ledger.intake.readers import At, Misentered, declared_sections, read_entered
from ledger.rulebook import Asset
from ledger.state import State

_NUMBERS = ("opens", "floor", "cap")


def _named(req: Request, section: str) -> str:
    name, declared = request.args.get("name", ""), declared_sections(req.state)[section]
    if name and (name not in declared or "is" in declared[name]):
        abort(404, "The club's rules have nothing of that name.")
    return name


def _value_form(req: Request, name: str) -> Edit:
    def fields(state: State) -> Fields:
        said = declared_sections(state)["values"].get(name, {"of": "warband", "opens": 0, "floor": 0})
        return {key: str(part) for key, part in said.items() if part is not None}

    return Edit(req, fields)


def _save_value(req: Request) -> Outcome:
    edit = _value_form(req, name := _named(req, "values"))
    edit.check()
    if not edit["label"]:
        raise Misentered([("label", "Give it a name.")])
    word = name or "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", edit["label"]))) or edit["label"]
    said = {key: At(key, edit[key]) for key in ("label", "of", *_NUMBERS)}
    change = read_entered({"values": {word: At("label", said)}}, req.timeline, req.campaign.game)
    if not name and all(value.name in req.state.declared for value in change.additions.values):
        raise Misentered([("label", "The club has a value of that name already.")])
    return save(req, change)


@page("/desk/rules/value", "organiser", {"save": _save_value}, back_to("/desk/rules"))
def value(req: Request) -> str:
    name = _named(req, "values")
    return req.render("house/value.html", name=name, edit=_value_form(req, name))


def _asset(state: State, name: str) -> Asset:
    return next((asset for asset in state.rulebook.assets if asset.name == name), Asset(""))


def _asset_form(req: Request, name: str) -> Edit:
    def fields(state: State) -> Fields:
        return {"text": _asset(state, name).text} | effects.fields(state, "", _asset(state, name).do)

    return Edit(req, fields)


def _save_asset(req: Request) -> Outcome:
    edit = _asset_form(req, name := _named(req, "assets"))
    edit.check(as_a_whole=True)
    said = {"text": At("text", edit["text"]), "do": effects.entered(edit, "", _asset(req.state, name).do)}
    change = read_entered({"assets": {name or edit["name"]: At("name", said)}}, req.timeline, req.campaign.game)
    if not name and all(_asset(req.state, new.name).name for new in change.additions.assets):
        raise Misentered([("name", "The club has a territory of that name already.")])
    return save(req, change)


@page("/desk/rules/territory", "organiser", {"save": _save_asset}, back_to("/desk/rules"))
def territory(req: Request) -> str:
    edit = _asset_form(req, name := _named(req, "assets"))
    lines = effects.lines(req.state, edit, "", _asset(req.state, name).do, spare=2, of_a_unit=False)
    return req.render("house/territory.html", name=name, edit=edit, lines=lines)
