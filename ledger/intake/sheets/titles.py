"""The name of a warband that no column names: from a title, its worksheet's tab or the file."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from ledger.errors import Remedy
from ledger.intake.faults import Faults
from ledger.intake.sheets.kinds import Sorter
from ledger.intake.sheets.outline import Part
from ledger.intake.vocabulary import role_in
from ledger.words.text import folded

NO_FILE = "standard input"
_OF_THE_CLUB = re.compile(
    r"\b(league|campaign|season|club|week|round|updated|rosters|warbands)\b|(\S+\s){7}|\w{3}\.$|^\W*\d", re.I
)
_UNNAMED_TAB = re.compile(
    r"(sheet|tab|tabelle|feuille?|hoja|foglio|blad|arkusz|list|data|main|fighters|units)? ?\d*", re.I
)


def name_parts(outlines: dict[str, list[Part]], source: str, sorter: Sorter, faults: Faults) -> None:
    """`outlines` are by tab. A title that several worksheets have is the club's."""
    seen = Counter(title for parts in outlines.values() for title in {text for _, text in parts[0].titles})
    for tab, parts in outlines.items():
        for part in (part for part in parts if part.units and not part.name):
            titles = [(row, name) for row, text in part.titles if seen[text] < 2 for name in _names(text, sorter)]
            if len(parts) > 1:  # of several lists on one worksheet, each has its title close above it
                rows = {row for row, _ in part.titles}
                start = max((row for row, _ in titles if row - 1 not in rows), default=0)
                titles = [(row, name) for row, name in titles if row >= start]
            facts, pieces = sorter.facts([tab], above=True)
            tabbed = next((name for piece in pieces for name in _names(piece, sorter)), facts.get("warband", ""))
            of_a_role = bool(role_in(tab, sorter.book))
            tabbed = "" if _UNNAMED_TAB.fullmatch(tabbed) or of_a_role or part is not parts[0] else tabbed
            part.name = titles[0][1] if titles else tabbed
            if len(parts) == 1 and not {*folded(tabbed).split()} & {*folded(part.name).split()} and tabbed:
                faults.warn(f"The worksheet {tab} is called {part.name}, after its title.")
            part.skipped += [f"row {row} “{name[:60]}”" for row, name in titles[1:]]
            if not part.name and len(parts) == 1 and (len(outlines) == 1 or of_a_role) and source != NO_FILE:
                part.name = _without_roster(PurePath(source).stem.replace("_", " "), sorter) or PurePath(source).stem


def refuse_unnamed(part: Part, sorter: Sorter, faults: Faults) -> None:
    word = sorter.book.words.warband
    faults.remedies.append(Remedy("field", "warband"))
    faults.add(f"nothing names this {word}. Give it a title, a named tab or a column {word.capitalize()}.", part.place)


def _names(title: str, sorter: Sorter) -> Iterator[str]:
    for piece in title.split(": "):
        name = _without_roster(piece, sorter)
        if name and not _OF_THE_CLUB.search(name) and not folded(sorter.book.title).startswith(folded(name)):
            yield name


def _without_roster(title: str, sorter: Sorter) -> str:
    return re.sub(
        rf"(?:[\s-]*\b(?:{re.escape(sorter.book.words.warband)}|roster|sheet|list))+$", "", title, flags=re.I
    ).strip(" :")
