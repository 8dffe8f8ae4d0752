"""What a player may ask of the ledger. Whatever is not listed here is the organiser's.

Forms name warbands and units by id. A name is never accepted, since the ledger might take it for somebody else's.
"""

from ledger import commands as c
from ledger.errors import Refusal
from ledger.game import Game
from ledger.rules.names import Names
from ledger.state import State
from ledger.words.text import folded


class Forbidden(Refusal):
    """This link may not do that."""


def plays(state: State, player: str, id: str) -> bool:
    """Whether the warband or unit with this id is the player's."""
    holder = state.holders.get(id)
    return bool(player and holder and folded(state.warband_of(holder).player) == folded(player))


def needs_consent(state: State, game: Game, player: str, unit: str) -> bool:
    """Whether terms that the player names for this captive are only an offer."""
    captive = state.units[unit]
    return game.negotiates_ransoms and not (plays(state, player, unit) and plays(state, player, captive.held_by))


def permit(state: State, game: Game, player: str, command: c.Command) -> None:
    if not _theirs(state, game, player, command):
        words = state.rulebook.words
        raise Forbidden(f"{player}, your link acts only for your own {words.warbands}. Ask the organiser for this.")
    if _overrules(state, game, command):
        raise Forbidden("Only the organiser can change a listed price, a listed statistic or an opening balance.")


def _theirs(state: State, game: Game, player: str, command: c.Command) -> bool:
    def own(id: str) -> bool:
        return plays(state, player, id)

    match command:
        case c.Found() | c.Join():
            return folded(command.player) == folded(player)
        case c.Recruit(warband=id) | c.Confirm(warband=id) | c.Dismiss(unit=id) | c.Rename(target=id):
            return own(id)
        case c.Buy(holder=id) | c.Sell(holder=id) | c.Perform(holder=id):
            return own(id)
        case c.Give():
            return own(command.holder) and own(command.to)
        case c.Muster():
            return any(map(own, command.sides))
        case c.Answer():
            task = state.asked.get(command.question)
            if not (task and own(task.warband)):
                return False
            bargains = task.slot == "ransom" and command.value != "later"
            return not (bargains and needs_consent(state, game, player, task.subject))
        case c.Offer() | c.Decline() | c.Ransom() if command.unit in state.units:
            return _may_bargain(state, game, player, command)
    return isinstance(command, c.Dispute)


def _may_bargain(state: State, game: Game, player: str, command: c.Offer | c.Decline | c.Ransom) -> bool:
    unit = state.units[command.unit]
    sides = [id for id in (unit.warband, unit.held_by) if plays(state, player, id)]
    if isinstance(command, c.Offer):
        return game.negotiates_ransoms and command.warband in sides
    if isinstance(command, c.Decline):
        return bool(sides)
    if not needs_consent(state, game, player, unit.id):
        return unit.warband in sides
    offer = state.offers.get(unit.id)
    return bool(sides and offer and offer.terms == command.terms and {offer.by, *sides} == {unit.warband, unit.held_by})


def _overrules(state: State, game: Game, command: c.Command) -> bool:
    """At the command line an option beats the catalogue. A player only fills in what the catalogue leaves open."""
    names = Names(state)
    match command:
        case c.Found():
            return bool(command.set)
        case c.Buy() if names.listed_item(command.item):
            return command.cost is not None or bool(command.kind or command.tag)
        case c.Recruit():
            listed = names.unit_type(command.type) if command.type else None
            role = names.role(command.role or (listed and listed.role) or state.rulebook.roles[-1].name)
            kind = game.unit_type(state, role, listed)
            priced = bool(kind) or role.cost is not None
            earned = [value.name for value in state.declared.values() if value.opens is not None]
            fixed = {*earned, *((*kind.values, *kind.lacks) if kind else ())}
            return (
                (priced and command.cost is not None)
                or bool(listed and listed.role not in ("", role.name))
                or any(names.value(name, "unit") in fixed for name in command.set)
            )
    return False
