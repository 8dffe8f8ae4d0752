"""A player who founds with a faction and takes whatever its lists offer, as on a phone."""

from ledger.bots import fresh_name
from ledger.decide.offers import Market
from ledger.demo.season import Season

WITH_LISTS = ("wyrdcry 1.0", "blightmeer 0.99", "noctvale picking", "coasts picking")


def season_of(game, seed):
    """A game's name may be followed by its edition, or by `picking` where its own bot founds with no faction."""
    name, _, way = game.partition(" ") if game in WITH_LISTS else (game, "", "")
    season = Season(name, seed, None if way in ("", "picking") else way)
    season.bot = Picker(season.campaign.game) if way == "picking" else season.bot
    return season


class Picker:
    """Everything else is left to the game's own bot."""

    def __init__(self, game):
        self.game, self.bot = game, game.bot()

    def __getattr__(self, name):
        return getattr(self.bot, name)

    def faction(self, rng, state):
        return rng.choice(self.game.factions(state)).key

    def recruits(self, rng, state, warband):
        for _ in range(5):
            yield from self.recruit(rng, state, warband)

    def trades(self, rng, state, warband):
        yield from self.recruit(rng, state, warband)
        yield from self.bot.trades(rng, state, warband)

    def recruit(self, rng, state, warband):
        draft, more = Market(state, self.game, warband).draft(), rng.randint(0, 2)
        while draft and (draft.needs or more):
            if not (shelves := [shelf for shelf in draft.shelves() if shelf.options]):
                break
            more -= not draft.needs
            pick, _, options = rng.choice(shelves)
            option = options[0] if pick.name == "role" and not warband.leader else rng.choice(options)
            draft = draft.plus(pick.name, option.value)
        if draft and not draft.needs:
            assert not draft.quote.obstacle, "an option was offered that cannot be recruited"
            yield draft.command(fresh_name(rng, state))
