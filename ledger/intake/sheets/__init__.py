"""A roster sheet, as a club has laid it out, in any game."""

from ledger.intake.sheets.belongings import MOST_PIECES
from ledger.intake.sheets.reader import read_sheet
from ledger.intake.sheets.roster import Arrival
from ledger.intake.sheets.units import MOST_UNITS

__all__ = ["MOST_PIECES", "MOST_UNITS", "Arrival", "read_sheet"]
