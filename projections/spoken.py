"""The narrator of the pages, whose readers type nothing and so are told no id."""

import re

from ledger.words import ids
from projections.narrator import Narrator

_QUOTED_OR_BATTLE = re.compile(rf"“.*?”|(^|\. )?(?<![\w/:'’-])({ids.BATTLE})(?![\w/])", re.MULTILINE)


class Spoken(Narrator):
    def origin(self, id: str) -> str:
        return f"{self.words.battle} {ids.number_of(id)}" if ids.is_battle(id) else f"entry {ids.entry_of(id)}"

    def heading(self, id: str) -> str:
        return self.origin(id).capitalize()

    def sentence(self, text: str) -> str:
        """People's own words come into the ledger's sentences as names or in quotes, and stay as they are."""

        def spelt_out(found: re.Match[str]) -> str:
            if not found[2] or any(found[2] in holder.name.split() for holder in self.state.holders.values()):
                return found[0]
            return self.origin(found[2]) if found[1] is None else found[1] + self.heading(found[2])

        return _QUOTED_OR_BATTLE.sub(spelt_out, text)
