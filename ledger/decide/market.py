"""What a warband can recruit, buy, sell and do between battles, with the prices that the deciders will take."""

from ledger.decide.roster import hire
from ledger.decide.trade import before_trading
from ledger.effects import loose_gear
from ledger.game import Action, Game, Parameter
from ledger.rulebook import Item, Role, UnitType, Value
from ledger.rules.names import kind_of
from ledger.rules.questions import Option
from ledger.state import Holder, State, Warband


class Market:
    def __init__(self, state: State, game: Game, warband: Warband) -> None:
        self.state, self.game, self.warband = state, game, warband
        self.may_trade = warband.status == "active" and not before_trading(game, warband)
        self.may_recruit = self.may_trade and not (game.musters and state.musters_of(warband))

    def types(self) -> list[UnitType]:
        return [kind for kind in self.state.unit_types.values() if self.game.hires(self.state, self.warband, kind)]

    def price(self, kind: UnitType | None, role: Role | None = None) -> int | None:
        """Of a recruit. None means that the player has to give it."""
        return hire(self.state, self.game, kind, role.name if role else "").price

    def price_tag(self, kind: UnitType) -> str:
        """A type without a role of its own adds to the price of the role that is picked."""
        return str(self.price(kind)) if kind.role else f"{kind.cost:+d}"

    def stock(self) -> list[Item]:
        return [item for item in self.state.item_types.values() if not item.innate]

    def gear(self, holder: Holder) -> dict[str, int]:
        """What it can sell or hand over, by name, with what a sale brings. Of several alike, the latest goes."""
        return {item.name: self.game.sale_price(self.state, item) for item in loose_gear(holder)}

    def goods(self, holder: Holder) -> list[Value]:
        """Values that it can sell as it would an item."""
        return [value for value in self.state.declared.values() if value.sold and holder[value] > 0]

    def actions(self, holder: Holder) -> list[Action]:
        return [action for action in self.game.actions if action.on in ("holder", kind_of(holder))]

    def suggestions(self, parameter: Parameter, holder: Holder) -> list[Option]:
        """A name of the player's own follows a value that ends in a colon."""
        likely = [unit.id for unit in self.warband.units if parameter.kind == "unit"]
        if parameter.suggest:
            likely = list(parameter.suggest(self.state, holder))
        hint = parameter.hint or (lambda *_: "")
        return [Option(word, self.state.name_of(word).rstrip(":"), hint(self.state, holder, word)) for word in likely]
