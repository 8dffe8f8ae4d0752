"""The rules file, read and written. It may hold a whole game, everything in force, or only what differs."""

from ledger.intake.house.reading import RulesFile, read_house
from ledger.intake.house.writing import as_typed, declared_sections, house_file

__all__ = ["RulesFile", "as_typed", "declared_sections", "house_file", "read_house"]
