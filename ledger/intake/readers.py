"""What the front ends read and write. It is not the folder's `__init__`, so that a report loads no reader of sheets."""

from ledger.intake.builders import builder_of
from ledger.intake.catalogues import read_catalogue, read_chosen
from ledger.intake.faults import Misentered, by_labels
from ledger.intake.grids import Columns
from ledger.intake.house import as_typed, declared_sections, house_file, read_house
from ledger.intake.house.entered import At, read_entered, read_entered_table
from ledger.intake.house.quoting import FaultyRules, read_house_quoting
from ledger.intake.house.writing import row_as_typed
from ledger.intake.prices import in_force, price_list, read_new_line, read_prices
from ledger.intake.recorded import as_given
from ledger.intake.rosters import Rosters, read_rosters
from ledger.intake.template import recorded_template, report_template

__all__ = [
    "At", "Columns", "FaultyRules", "Misentered", "Rosters", "as_given", "as_typed", "builder_of", "by_labels",
    "declared_sections", "house_file", "in_force", "price_list", "read_catalogue", "read_chosen", "read_entered",
    "read_entered_table", "read_house", "read_house_quoting", "read_new_line", "read_prices", "read_rosters",
    "recorded_template", "report_template", "row_as_typed",
]  # fmt: skip
