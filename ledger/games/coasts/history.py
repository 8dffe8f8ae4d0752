"""What a company has done, counted afresh from its skirmishes as they now stand. A forfeit is no skirmish."""

from msgspec import Struct

from ledger.games.coasts import book
from ledger.games.coasts.side_record import SideRecord
from ledger.state import State, Warband


class History(Struct):
    wins: int = 0
    losses: int = 0
    naval_wins: int = 0
    unbroken_wins: int = 0
    upsets: int = 0  # the present run of wins against more Fame
    most_upsets: int = 0
    sweeps: int = 0
    routs: int = 0
    duels: int = 0
    duels_won: int = 0
    met_in_melee: set[str] = set()
    brave_attacks: int = 0
    bold_attacks: int = 0
    resolve_tests: int = 0
    ships: int = 0
    generous_pay: int = 0
    conquered: bool = False
    holds_domain: bool = False


def history_of(state: State, warband: Warband) -> History:
    history = History()
    for id in warband.battles:
        record = SideRecord(state.battles[id], warband.id)
        _count_result(history, record)
        _count_defeats(history, record)
        _count_deeds(history, record, state.number(book.GENEROUS_TIMES))
    return history


def _count_result(history: History, record: SideRecord) -> None:
    won = record.side.result == "won"
    own, enemy = record.statures()
    history.wins += won
    history.losses += record.side.result == "lost"
    history.naval_wins += won and record.naval()
    history.unbroken_wins += won and record.unbroken()
    history.upsets = history.upsets + 1 if won and enemy.fame > own.fame else 0
    history.most_upsets = max(history.most_upsets, history.upsets)


def _count_defeats(history: History, record: SideRecord) -> None:
    history.sweeps += record.swept()
    history.duels += sum(lost.how == "duel" and lost.unit == record.captain for lost in record.facts.defeats)
    for enemy, defeat in record.victories():
        won_duel = defeat.how == "duel" and defeat.by == record.captain
        history.duels += won_duel
        history.duels_won += won_duel
        history.routs += defeat.how == "routed" and defeat.by == record.captains_group and enemy.is_group(defeat.unit)


def _count_deeds(history: History, record: SideRecord, generous_times: int) -> None:
    deeds, glory = record.facts.captain, record.glory(record.side.warband)
    history.met_in_melee.update(deeds.melee)
    history.duels += deeds.undecided_duels
    history.brave_attacks += sum(attack.more_fs and attack.bloodied for attack in deeds.attacks)
    history.bold_attacks += sum(attack.more_fs or record.glory(attack.target) > glory for attack in deeds.attacks)
    history.resolve_tests += deeds.resolve_while_bloodied
    history.ships += deeds.ships_captured
    history.generous_pay += deeds.silver_paid >= generous_times * deeds.silver_owed > 0
    if deeds.domain:
        history.conquered |= deeds.domain == "conquered"
        history.holds_domain = deeds.domain != "lost"
