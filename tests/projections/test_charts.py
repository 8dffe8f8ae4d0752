from xml.etree.ElementTree import fromstring

import pytest

from projections.charts import CHART_CSS, line_chart


def drawn(series, title="Gold"):
    return fromstring(line_chart(title, {name: dict(enumerate(values)) for name, values in series.items()}))


def points(chart):
    lines = reversed(list(chart.iter("polyline")))  # the first is drawn last, on top
    return [[tuple(map(float, point.split(","))) for point in line.get("points").split()] for line in lines]


def test_a_value_lies_level_with_its_label():
    chart = drawn({"Reavers": [0, 50, 100], "Rats": [100, 20]})
    assert points(chart) == [[(0, 100), (50, 50), (100, 0)], [(0, 0), (50, 80)]]
    levels = {text.text: text.get("y") for text in chart.iter("text") if text.get("text-anchor") == "end"}
    assert (levels["0"], levels["20"], levels["100"]) == ("100.0%", "80.0%", "0.0%")


def test_it_can_be_read_without_seeing_it():
    chart = drawn({"Reavers": [0, 50], "Rats": [100, 20]})
    assert chart.find("svg").get("aria-label") == "Gold: Reavers from 0 to 50; Rats from 100 to 20"
    assert ["".join(key.itertext()) for key in chart.iter("li")] == ["Reavers 50", "Rats 20"]


@pytest.mark.parametrize("values", [[0], [7, 7, 7], [-5, 3], [-40, -10], [-(10**9), 10**9], [10**9 - 1, 10**9]])
def test_any_values_stay_inside_the_plot_under_a_few_distinct_labels(values):
    chart = drawn({"Reavers": values})
    assert all(0 <= part <= 100 for point in points(chart)[0] for part in point)
    labels = [text.text for text in chart.iter("text") if text.get("text-anchor") == "end"]
    assert 2 <= len(labels) == len(set(labels)) <= 7


def test_a_long_season_of_a_large_club_keeps_every_line_and_each_point_its_place():
    chart = fromstring(line_chart("Gold", {f"Band {n}": {0: 0, 900: 200, 1000: 1000} for n in range(30)}))
    assert len(points(chart)) == len(list(chart.iter("li"))) == 30
    assert all(line == [(0, 100), (90, 80), (100, 0)] for line in points(chart))


@pytest.mark.parametrize("series", [{}, {"Reavers": []}])
def test_no_values_say_so(series):
    assert "nothing to chart" in drawn(series).find("p").text


def test_names_stay_text_and_a_strict_policy_has_nothing_to_block():
    hostile = '"><script>alert(1)</script>{0}'
    chart = drawn({hostile: [1, 2], "Bell\a": [2, 1]}, hostile)
    assert chart.find("figcaption").text == hostile
    assert not [tag for tag in chart.iter() if tag.tag in ("script", "style") or "style" in tag.attrib]
    assert all(f".{line.get('class').split()[1]}{{" in CHART_CSS for line in chart.iter("g"))
