"""What the front ends read and write. It is not the folder's `__init__`, so that a report loads no reader of sheets."""

from ledger.intake.catalogues import read_catalogue
from ledger.intake.faults import by_labels
from ledger.intake.house import as_typed, declared_sections, house_file, read_house
from ledger.intake.recorded import as_given
from ledger.intake.rosters import read_rosters
from ledger.intake.template import recorded_template, report_template

__all__ = [
    "as_given", "as_typed", "by_labels", "declared_sections", "house_file", "read_catalogue", "read_house",
    "read_rosters", "recorded_template", "report_template",
]  # fmt: skip
