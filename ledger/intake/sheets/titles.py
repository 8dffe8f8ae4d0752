"""The name of a warband that no column names: from a title, its worksheet's tab or the file."""

import re
from collections import Counter
from pathlib import PurePath

from ledger.intake.faults import Faults
from ledger.intake.sheets.kinds import Sorter
from ledger.intake.sheets.outline import Part
from ledger.intake.vocabulary import role_in
from ledger.words.text import folded

_NO_FILE = "standard input"
_OF_THE_CLUB = re.compile(r"\b(league|campaign|season|club|week|round|updated|rosters|warbands)\b|^\W*\d+\b|^sep=")
_A_SENTENCE = re.compile(r"(\S++\s){7}|\w{3}[.!]$")
_ROSTER = re.compile(r"[\s:-]*+\b(?:(?:warband|retinue) )?(?:roster|sheet)(?: sheet)?$", re.IGNORECASE)
_UNNAMED_TAB = re.compile(r"(sheet|tab|tabelle|feuille?|hoja|foglio|blad|list|data|main|roster|fighters|units)? ?\d*")


def name_parts(outlines: dict[str, list[Part]], source: str, sorter: Sorter, faults: Faults) -> None:
    """`outlines` are by tab. A title that several worksheets have is the club's."""
    seen = Counter(title for parts in outlines.values() for title in {text for _, text in parts[0].titles})
    nameless = []
    for tab, parts in outlines.items():
        of_a_role = bool(role_in(tab, sorter.book))
        tabbed = "" if of_a_role or _UNNAMED_TAB.fullmatch(folded(tab)) else tab
        from_tab = next((name for piece in sorter.facts([tabbed], True)[1] for name in _names(piece, sorter)), "")
        for part in (part for part in parts if part.units and not part.name):
            titles = [(row, name) for row, text in part.titles if seen[text] < 2 for name in _names(text, sorter)]
            if len(parts) > 1:
                titles = _nearest(titles or part.titles, part)
            if titles:
                (row, part.name), (beside, other) = titles[0], [*titles, (0, "")][1]
                if row == beside and row in part.dashed and part.name != from_tab:
                    cause = f"its title may name {part.name} or {other}. Write “Warband:” before the right one."
                    faults.add(cause, part.place._replace(number=row))
                part.skipped += [f"row {row} “{name[:60]}”" for row, name in titles[1:]]
                if len(parts) == 1 and from_tab and not {*folded(tab).split()} & {*folded(part.name).split()}:
                    faults.warn(f"The worksheet {tab} was read as {part.name}, after its title.")
            elif part is parts[0] and (from_tab or (tabbed and len(outlines) > 1)):
                part.name = from_tab or tabbed
            elif len(parts) == 1 and (len(outlines) == 1 or of_a_role):
                nameless.append(part)
    # The tab Henchmen is of the warband that the tab Heroes names. Where several are named, nothing says of which.
    names = {part.name for parts in outlines.values() for part in parts if part.units and part.name}
    if not names and source != _NO_FILE:
        names = {_ROSTER.sub("", stem := PurePath(source).stem.replace("_", " ")) or stem}
    for part in nameless if len(names) == 1 else ():
        part.name = min(names)


def _nearest(titles: list[tuple[int, str]], part: Part) -> list[tuple[int, str]]:
    """Of several lists on one worksheet, each has its title in the last rows above it that have no gap."""
    rows = {row for row, _ in part.titles}
    start = max((row for row, _ in titles if row - 1 not in rows), default=0)
    return [(row, name) for row, name in titles if row >= start]


def _names(title: str, sorter: Sorter) -> list[str]:
    names = (_ROSTER.sub("", piece).strip(" :") for piece in title.split(": "))
    likely = (name for name in names if not (_OF_THE_CLUB.search(folded(name)) or _A_SENTENCE.search(name)))
    return [name for name in likely if not folded(sorter.book.title).startswith(folded(name))]
