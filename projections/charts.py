"""Line charts as inline SVG, with no script and no style attribute, so that a strict page can show them.

Only the lines are stretched to the page's width. Labels and dots are placed by percentages and keep their size.
"""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from ledger.log import Timeline
from ledger.rules.values import labels
from ledger.words.text import printable
from projections.course import Course
from projections.results import Standing, distinct_names

_PICKABLE = 48  # lines that their place in the legend lights up
_LIGHT = ("#b3302a", "#1f66a8", "#a87400", "#1d7d63", "#7a4bb0", "#c2570c", "#b03a80", "#4a5560")
_DARK = ("#f2796b", "#6db3f2", "#e6bb4f", "#55c7a4", "#b99af0", "#f59a56", "#ec8cc0", "#c3ccd4")


def _inks(colours: tuple[str, ...]) -> str:
    return "".join(f".chart .ink{index}{{--line:{colour}}}" for index, colour in enumerate(colours))


_PICKED = ",".join(f".chart:has(.n{n}:is(:hover,:focus)) g.n{n}" for n in range(_PICKABLE))
CHART_CSS = f"""
.chart{{margin:0;min-width:0;--line:#8d8880;--width:2.25}}
.chart figcaption{{font-weight:600}}
.chart .plot{{display:block;box-sizing:content-box;width:calc(100% - 3.6rem);height:12rem;
  margin:1rem .7rem 3rem 2.9rem;overflow:visible}}
.chart .plot svg{{overflow:visible}}
.chart text{{fill:currentColor;opacity:.8;font-size:.75rem}}
.chart .rule{{stroke:currentColor;opacity:.14}}
.chart .rule.zero{{opacity:.45}}
.chart polyline,.chart .key line{{fill:none;stroke:var(--line);stroke-width:var(--width);stroke-linejoin:round;
  vector-effect:non-scaling-stroke}}
.chart circle{{fill:var(--line)}}
.chart :is(.ink4,.ink5,.ink6,.ink7) :is(polyline,line){{stroke-dasharray:6 3}}
.chart .rest{{--width:1}}
.chart g.rest{{opacity:.45}}
.chart ul{{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,8.5rem),1fr));gap:0 1rem;
  margin:0;padding:0;list-style:none;font-size:.8125rem}}
.chart li{{display:flex;align-items:baseline;gap:.4rem;margin:0;padding:.15rem 0;overflow-wrap:anywhere}}
.chart li b{{white-space:nowrap}}
.chart .key{{flex:none}}
.chart:has(.pick:is(:hover,:focus)) g{{opacity:.12}}
.chart:has(.pick:is(:hover,:focus)) g.rest{{--line:currentColor}}
{_PICKED}{{opacity:1;--width:3}}
{_inks(_LIGHT)}
@media screen and (prefers-color-scheme:dark){{{_inks(_DARK)}}}
"""


def line_chart(title: str, series: dict[str, dict[int, int]], *, across: str = "battles") -> Markup:
    """Each series holds values by the battles fought, from 0 on. The first eight get colours, and the rest are grey."""
    title, lines = printable(title), [(printable(name), values) for name, values in series.items() if values]
    caption = Markup('<figure class="chart"><figcaption>{}</figcaption>').format(title)
    if not lines:
        return caption + Markup("<p>There is nothing to chart yet.</p></figure>")
    levels = [level for _, values in lines for level in values.values()]
    plot = _Plot(max(max(values) for _, values in lines), min(levels), max(levels))
    drawn = "".join(plot.line(index, values) for index, (_, values) in reversed(list(enumerate(lines))))
    described = f"{title}: " + "; ".join(f"{name} from {values[0]} to {values[max(values)]}" for name, values in lines)
    return caption + Markup(
        '<svg class="plot" role="img" aria-label="{}" width="100%" height="192">{}'
        '<text x="50%" y="100%" dy="36" text-anchor="middle">{} fought</text>{}</svg><ul>{}</ul></figure>'
    ).format(
        described,
        Markup("".join(plot.axes())),
        printable(across),
        Markup(drawn),
        Markup().join(_legend(index, name, values[max(values)]) for index, (name, values) in enumerate(lines)),
    )


def _classes(index: int) -> str:
    return f"n{index} {f'ink{index}' if index < len(_LIGHT) else 'rest'}"


def _legend(index: int, name: str, latest: int) -> Markup:
    return Markup(
        '<li class="{}{}" tabindex="-1"><svg class="key" width="16" height="8" '
        'aria-hidden="true"><line x2="16" y1="4" y2="4"/></svg><span>{} <b>{}</b></span></li>'
    ).format(_classes(index), " pick" if index < _PICKABLE else "", name, latest)


class _Plot:
    def __init__(self, longest: int, low: int, high: int) -> None:
        self.longest = max(longest, 1)
        if 0 < low <= high / 2:  # start from nought, unless that would squeeze the lines together
            low = 0
        step = _step(high - low, 5)
        self.low = low // step * step
        self.high = max(-(-high // step) * step, self.low + step)
        self.levels = range(self.low, self.high + 1, step)

    def x(self, battles: int) -> str:
        return f"{100 * battles / self.longest:.1f}"

    def y(self, value: int) -> str:
        return f"{100 * (self.high - value) / (self.high - self.low):.1f}"

    def axes(self) -> Iterator[str]:
        for level in self.levels:
            y = self.y(level)
            yield f'<line class="rule{"" if level else " zero"}" x2="100%" y1="{y}%" y2="{y}%"/>'
            yield f'<text y="{y}%" dx="-8" dy="4" text-anchor="end">{_short(level)}</text>'
        for battles in range(0, self.longest + 1, _step(self.longest, 8 if self.longest < 100 else 5)):
            yield f'<text x="{self.x(battles)}%" y="100%" dy="19" text-anchor="middle">{battles}</text>'

    def line(self, index: int, values: dict[int, int]) -> str:
        points = " ".join(f"{self.x(at)},{self.y(level)}" for at, level in values.items())
        x, y = self.x(max(values)), self.y(values[max(values)])
        return (
            f'<g class="{_classes(index)}"><svg viewBox="0 0 100 100" preserveAspectRatio="none">'
            f'<polyline points="{points}"/></svg><circle cx="{x}%" cy="{y}%" r="3.5"/></g>'
        )


def _step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20… that covers the span in so many steps."""
    power = 1
    while 5 * power * most < span:
        power *= 10
    return next(step for step in (power, 2 * power, 5 * power) if step * most >= span)


def _short(number: int) -> str:
    for size, mark in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if abs(number) >= max(size, 10_000) and number % (size // 10) == 0:
            return f"{number / size:g}{mark}".replace("-", "−")
    return str(number).replace("-", "−")


def value_charts(
    timeline: Timeline, rows: list[Standing], values: Iterable[str], course: Course | None = None
) -> list[Markup]:
    """For each value, a line for each of the standings' `rows`. A `course` must have followed this timeline."""
    state, names, course, charts = timeline.state, distinct_names(rows), course or Course().follow(timeline), []
    for value in filter(None, values):
        lines = {names[row.id]: course.line(row.id, value, int(row.values.get(value, 0))) for row in rows}
        charts.append(line_chart(labels(state)[value], lines, across=state.rulebook.words.battles))
    return charts
