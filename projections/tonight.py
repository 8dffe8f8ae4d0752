"""The battles of the latest club night, for the desk and the projector."""

from datetime import timedelta

from ledger.commands import Fight, Muster
from ledger.log import Timeline
from ledger.state import Battle

A_NIGHT = timedelta(hours=12)  # which may run past midnight


def tonight(timeline: Timeline) -> list[Battle]:
    """Each warband's latest battle, if it was entered within a night of the last one. The latest comes first."""
    state, found, seated = timeline.state, [], set[str]()
    acts = timeline.acts_given(Fight, Muster)
    for act in reversed(acts):
        if timeline.entry(act.place[0]).at < timeline.entry(acts[-1].place[0]).at - A_NIGHT:
            break
        if not seated.issuperset((battle := state.battles[act.origin]).warbands):
            found.append(battle)
            seated.update(battle.warbands)
    return found
