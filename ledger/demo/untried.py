"""What a season never came to, so that the author of a rules file knows what its demo has not tried."""

from collections.abc import Iterator

from ledger import events as e
from ledger.commands import Answer
from ledger.log import Timeline
from ledger.scripts.in_force import effects_in_force
from ledger.words import ids


def untried(timeline: Timeline) -> Iterator[str]:
    state, book = timeline.state, timeline.state.rulebook
    roots, rolled, chosen = set(), set(), set()
    for act in timeline.acts:
        script = state.asked[act.ref].script if isinstance(act.input, Answer) else None
        for event in act.events:
            if script and not isinstance(event, e.BOOKKEEPING):
                roots.add(script.root)
            if isinstance(event, e.DiceRolled):
                rolled.add(event.table)
            elif isinstance(event, e.ChoiceMade):
                chosen.add(event.choice)
    yield from (f"the step {step.name}" for step in book.steps if ids.script_root(step.name, "step") not in roots)
    for asset in book.assets:
        if asset.do and ids.script_root(asset.name, "asset") not in roots:
            yield f"the asset {asset.name}"
    yield from (f"the table {name}" for name in state.tables if name not in rolled and not book.has_coded(name))
    options = dict.fromkeys(label for effect in effects_in_force(state) for label in effect.options)
    yield from (f"the option {label}" for label in options if label not in chosen)
