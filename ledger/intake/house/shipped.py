"""The tables and conditions that a game ships, written as a club would write them."""

from functools import partial
from pkgutil import get_data

from msgspec.structs import replace

from ledger.intake.documents import read_document
from ledger.intake.faults import Faults
from ledger.intake.house.declarations import DeclarationReader
from ledger.intake.house.reading import started
from ledger.intake.house.source import Source
from ledger.intake.house.tables import TableReader
from ledger.rulebook import Rulebook, Table


def with_shipped(book: Rulebook, package: str, name: str) -> Rulebook:
    """Unlike a club's, a table here may have no `dice`, or be `sparse`."""
    faults = Faults(f"{name} cannot be read:")
    source, values = Source(faults, book), [value.name for value in book.values]
    document = source.fields(read_document(get_data(package, name) or b"", name), ("conditions", "tables")).typed
    rows = TableReader(source, started(book), values, ())

    def table(name: str, typed: object) -> tuple[str, Table]:
        fields = source.fields(typed, ("label", "dice", "sparse", "rows"))
        listed = tuple(filter(None, (rows.row(row, ()) for row in fields.each("rows"))))
        return name, Table(fields.name("label"), listed, fields.name("dice"), fields.flag("sparse"))

    conditions = source.each_named(document.get("conditions"), partial(DeclarationReader(source).condition, values))
    book = replace(book, conditions=tuple(conditions), tables=dict(source.each_named(document.get("tables"), table)))
    faults.refuse()
    return book
