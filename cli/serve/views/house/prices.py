"""The catalogue: shown, loaded from files, and changed a price or a line at a time."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from cli.serve.forms import files, text
from cli.serve.handlers import HANDLERS
from cli.serve.request import Request
from cli.serve.routing import Handler, back_to, page
from cli.serve.state import Upload
from cli.serve.views import sheets
from cli.serve.views.house.edit import Edit, Unchanged
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.intake.readers import Columns, builder_of, in_force, price_list, read_chosen, read_new_line, read_prices
from ledger.rulebook import Item, ItemKind, UnitType
from ledger.rules import faction_name
from ledger.state import State
from ledger.words.text import counted, joined, listing, printable, upper_first
from projections.house import adds_to_role, item_in_words, type_in_words


class Line(NamedTuple):
    shelf: str
    field: str
    name: str
    details: str


def _form(req: Request) -> Edit:
    game = req.campaign.game
    return Edit(req, lambda state: {field: str(line.cost) for field, line in price_list(state, game).items()})


def _stock(req: Request, stock: c.Stock, notes: Sequence[str] = ()) -> Outcome:
    if in_force(stock.catalogue, req.state):
        raise Unchanged("These are the prices in force already")
    outcome = req.do(stock)
    return outcome._replace(warnings=[*dict.fromkeys(notes), *outcome.warnings])


def _reprice(req: Request) -> Outcome:
    edit = _form(req)
    edit.check()
    typed = {field: said for field, said in edit.changed.items() if field in edit.now}
    return _stock(req, read_prices(typed, req.state, req.campaign.game))


def _add(req: Request) -> Outcome:
    values = (f"value.{value.name}" for value in req.state.declared.values() if value.of == "unit")
    typed = {field: text(field) for field in ("name", "cost", "kind", "role", "tags", "limit", *values)}
    return _stock(req, read_new_line(typed, req.state, req.campaign.game))


def _load(req: Request) -> Outcome | str:
    """A sheet with a column that is not understood is shown first."""
    chosen, columns = [(printable(str(file.filename))[-200:], file.read()) for file in files("files")], Columns()
    try:
        stock, notes = read_chosen(chosen, req.state, req.campaign.game, columns)
    except Refusal:
        if not columns.unknown:
            raise
    return sheets.keep(req, *chosen[0]) if columns.unknown else _loaded(req, stock, notes)


def _load_shown(req: Request) -> Outcome | str:
    chosen = [sheets.kept(req)[1:]]
    return sheets.changed() or _loaded(req, *read_chosen(chosen, req.state, req.campaign.game, sheets.columns()))


def _reading(req: Request, upload: Upload, columns: Columns) -> dict[str, object]:
    stock, notes = read_chosen([upload[1:]], req.state, req.campaign.game, columns)
    items, types = counted(len(stock.catalogue.items), "item"), counted(len(stock.catalogue.units), "type")
    return {"summary": [f"It prices {items} and {types} of {req.state.rulebook.words.unit}."], "warnings": notes}


def _loaded(req: Request, stock: c.Stock, notes: Sequence[str]) -> Outcome:
    before = price_list(req.state, game := req.campaign.game)
    outcome = _stock(req, stock, notes)
    moved = [
        f"{line.name} {before[field].cost} → {line.cost}"
        for field, line in price_list(req.state, game).items()
        if field in before and before[field].cost != line.cost
    ]
    notes = [f"This changed the prices of {listing(moved)}."] if moved else []
    return outcome._replace(warnings=[*notes, *outcome.warnings])


def _line(state: State, field: str, line: Item | UnitType) -> Line:
    faction = faction_name(state, line.faction)
    if isinstance(line, Item):
        return Line(upper_first(line.kind), field, line.name, joined(item_in_words(state, line), faction))
    role = "on top of the role’s price" if adds_to_role(state, line) else line.role
    shelf = faction or upper_first(state.rulebook.words.units)
    return Line(shelf, field, upper_first(line.name), joined(role, type_in_words(state, line)[1]))


_SHEETS: dict[str, Handler] = {"load": _load, "again": sheets.again, "shown": _load_shown}


@page(
    "/desk/prices",
    "organiser",
    HANDLERS | _SHEETS | {"save": _reprice, "item": _add, "type": _add},
    back_to("/desk/prices"),
)
def prices(req: Request) -> str:
    if sheets.waiting(req):
        return sheets.show(req, "shown", _reading)
    shelves: dict[str, list[Line]] = {}
    for field, listed in price_list(req.state, game := req.campaign.game).items():
        line = _line(req.state, field, listed)
        shelves.setdefault(line.shelf, []).append(line)
    kinds = [(kind, upper_first(kind)) for kind in get_args(ItemKind)]
    roles = [(role.name, upper_first(role.name)) for role in req.state.rulebook.roles]
    builder = builder_of(req.state, game, "") if game.builder else None
    return req.render("house/prices.html", edit=_form(req), shelves=shelves, kinds=kinds, roles=roles, builder=builder)
