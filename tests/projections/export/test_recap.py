import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ledger import Refusal
from ledger import commands as c
from projections.export.recap import plain
from tests.projections.export.seasons import GAMES, bridge, demo, exported

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])


def recap(club, **options):
    return exported(club, "md", **options).decode()


def test_a_battle_is_told_with_its_rolls():
    told = recap(bridge(), battle="b1")
    assert told.startswith("# The Bridge, Reavers beat Rats\n\nBattle b1, round 1, 14 March 2026.")
    assert "- **Greta** went down to Skit and suffered Crippled Leg (Hero injury 22: Crippled Leg)." in told
    assert "of Reavers and Rats is not finished" in told


@pytest.mark.parametrize("game", GAMES)
def test_a_round_has_its_own_battles_and_the_table_as_it_stood(game):
    told = recap(demo(game), round=2)
    assert [id for id in demo(game).state.battles if f" {id}, round" in told] == ["b3", "b4"]
    table = [line for line in told.splitlines() if ": won " in line]
    assert [sum(int(line.split(f"{word} ")[1][0]) for word in ("won", "drew", "lost")) for line in table] == [2] * 4


def test_the_season_has_results_the_fallen_and_the_receipt():
    club = bridge()
    told = recap(club)
    assert "- **b1** The Bridge, Reavers beat Rats. Pip died." in told
    assert "- **Pip** of Reavers, in b1" in told
    assert told.endswith(f"`{club.campaign.receipt()}`\n")


@pytest.mark.parametrize(("options", "cause"), [({"battle": "b9"}, "b9"), ({"round": 0}, "round 0")])
def test_what_was_never_played_is_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        recap(bridge(), **options)


@given(st.lists(st.sampled_from([*"\\`*_~|#[]()<>&!:/;\n a1", "&lt;", "&#60;", "<b>", "http://a.b"]), max_size=12))
def test_any_text_reads_back_as_itself(parts):
    text = "".join(parts)
    _, line, _ = MARKDOWN.parse(f"Said {plain(text)}")
    assert {child.type for child in line.children} == {"text"}
    assert "".join(child.content for child in line.children) == " ".join(f"Said {text}".split())


@pytest.mark.parametrize("options", [{}, {"round": 1}, {"battle": "b1"}])
def test_names_and_notes_bring_no_markup_and_call_nobody(options):
    club, hostile = bridge(), "<b>[x](y) _z_ @everyone https://a.b"
    club.do(c.Note("b1", f"{hostile}\n\n    code\n1. {hostile}"), c.Dispute("b1", hostile))
    for name in ("Reavers", "Pip", "Nib"):
        club.do(c.Rename(name, f"{hostile} {name}"))
    told = recap(club, **options)
    html = MARKDOWN.render(told)
    assert "&lt;b&gt;[x](y) _z_" in html
    assert not [mark for mark in ("<b>", "<a", "<em", "<pre", "<ol") if mark in html]
    assert "@everyone" not in told and "https://" not in told
