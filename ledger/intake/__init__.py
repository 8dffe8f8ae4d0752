"""Reports, sheets and builder files become commands."""

from ledger.intake.catalogues import read_catalogue
from ledger.intake.documents import LARGEST_FILE, read_bytes, read_document
from ledger.intake.house import house_file, read_house
from ledger.intake.recorded import as_given
from ledger.intake.reports import read_report
from ledger.intake.rosters import read_rosters
from ledger.intake.template import recorded_template, report_template

__all__ = [
    "LARGEST_FILE", "as_given", "house_file", "read_bytes", "read_catalogue", "read_document", "read_house",
    "read_report", "read_rosters", "recorded_template", "report_template",
]  # fmt: skip
