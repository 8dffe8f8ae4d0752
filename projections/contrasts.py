"""How an act as it stands differs from what the rules would make of it now: one short line for each difference."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger import events as e
from ledger.words.text import signed
from projections.narrator import Narrator


def contrast(narrator: Narrator, stands: Sequence[e.Event], would: Sequence[e.Event]) -> Iterator[str]:
    had, now = _changes(stands), _changes(would)
    for subject, value in dict.fromkeys([*had, *now]):
        if (was := had[subject, value]) != now[subject, value]:
            label = f"{narrator.name(subject)}: {narrator.labels.get(value, value)}"
            yield f"{label} {signed(was)}, which would now be {signed(now[subject, value])}"
    told, fresh = _happenings(narrator, stands), _happenings(narrator, would)
    yield from (f"{line}, which would not happen now" for line in told - fresh)
    yield from (f"would now happen: {line}" for line in fresh - told)


def recounts(narrator: Narrator, stands: Sequence[e.Event], would: Sequence[e.Event]) -> Iterator[tuple[str, str]]:
    """The figures that a battle was fought at and that would now differ: whose and which, and how."""
    figures = _figures(would)
    for (subject, value), was in _figures(stands).items():
        label = value if value.startswith("own(") else narrator.labels.get(value)
        if label and (now := figures.get((subject, value), was)) != was:
            yield f"{narrator.name(subject)}: {label}", f"counted as {was}, which would now be {now}"


def _changes(events: Sequence[e.Event]) -> Counter[tuple[str, str]]:
    net: Counter[tuple[str, str]] = Counter()
    for event in events:
        if isinstance(event, e.ValueChanged):
            net[event.subject, event.value] += event.delta
    return net


def _figures(events: Sequence[e.Event]) -> dict[tuple[str, str], int]:
    taken = (event for event in events if isinstance(event, e.FiguresTaken))
    return {(event.subject, value): figure for event in taken for value, figure in event.figures.items()}


def _happenings(narrator: Narrator, events: Sequence[e.Event]) -> Counter[str]:
    """All but the numbers, and without the causes, which may name a number."""
    lines: Counter[str] = Counter()
    for event in events:
        if isinstance(event, e.TaskOpened | e.TaskFinished):
            lines[narrator.event(event)] += 1
        elif not isinstance(event, e.ValueChanged):
            lines.update(line.removesuffix(f" ({event.why})") for line in narrator.tell([event]))
    return lines
