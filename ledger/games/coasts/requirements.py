"""What each of the fifteen Fame Traits requires, and how far a company has come."""

from typing import NamedTuple

from ledger.games.coasts import book
from ledger.games.coasts.history import history_of
from ledger.rulebook import HouseRule
from ledger.state import State, Warband
from ledger.words.text import counted


class Need(NamedTuple):
    met: bool
    text: str


def requirements(state: State, warband: Warband) -> dict[str, list[Need]]:
    def count(done: int, needed: HouseRule | int, what: str) -> Need:
        least = needed if isinstance(needed, int) else state.number(needed)
        return Need(done >= least, f"{min(done, least)} of {least} {what}")

    def either(met: bool, yes: str, no: str) -> Need:
        return Need(met, yes if met else no)

    def trait(name: str) -> Need:
        return either(warband.has(name), f"has {name}", f"needs {name}")

    past, captain = history_of(state, warband), state.leader_of(warband)
    losses, melee = counted(past.losses, "loss", "losses"), len(past.met_in_melee)
    # A run that was long enough stays to the company's credit; a shorter one is worth only what is left of it.
    run = past.most_upsets if past.most_upsets >= state.number(book.CLEVER_WINS) else past.upsets
    return {
        "Competent": [Need(past.wins > past.losses, f"{past.wins} won, must be more than {past.losses} lost")],
        "Likable": [count(past.wins, 1, "win"), count(melee, 1, "melee"), count(past.duels, 1, "Duel")],
        "Willing": [count(melee, book.WILLING_GROUPS, "different Groups fought in melee")],
        "Brave": [trait("Willing"), count(past.brave_attacks, book.BRAVE_ATTACKS, "attacks on more FS while Bloodied")],
        "Clever": [trait("Competent"), count(run, book.CLEVER_WINS, "wins in a row against more Fame")],
        "Lucky": [either(not past.losses, "never beaten", f"out of reach after {losses}")],
        "Charismatic": [
            trait("Likable"),
            count(len(warband.defectors), book.CHARISMATIC_DEFECTORS, "won over by defection"),
        ],
        "Generous": [count(past.generous_pay, book.GENEROUS_SKIRMISHES, "skirmishes generously paid")],
        "Passionate": [count(past.resolve_tests, book.PASSIONATE_TESTS, "Resolve tests passed while Bloodied")],
        "Fearless": [trait("Brave"), count(past.bold_attacks, book.FEARLESS_ATTACKS, "attacks on more FS or Glory")],
        "Implacable": [count(past.sweeps, book.IMPLACABLE_COMPANIES, "companies wholly defeated")],
        "Sea Wolf": [
            count(past.naval_wins, book.SEA_WOLF_WINS, "naval wins"),
            count(past.ships, book.SEA_WOLF_SHIPS, "ships"),
        ],
        "Blessed": [
            count(past.wins, book.BLESSED_WINS, "wins"),
            count(past.unbroken_wins, book.BLESSED_UNBROKEN, "with no rout or surrender"),
        ],
        "Chieftain": [
            either(past.holds_domain, "holds a domain", "needs a domain"),
            count(past.duels_won, book.CHIEFTAIN_DUELS, "Duels won"),
            count(captain[book.GLORY] if captain else 0, book.CHIEFTAIN_GLORY, "Glory"),
        ],
        "Terror": [
            either(past.conquered, "has conquered a domain", "needs to conquer a domain"),
            count(past.routs, book.TERROR_ROUTS, "Groups routed directly"),
        ],
    }
