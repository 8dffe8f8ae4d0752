"""Read models. Each takes a campaign's `timeline`, and none runs a game's rules. `__all__` is the public API."""

from projections.events import log
from projections.results import battles, standings
from projections.roster import rosters
from projections.trails import trail

__all__ = ["battles", "log", "rosters", "standings", "trail"]
