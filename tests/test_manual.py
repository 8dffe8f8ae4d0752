"""The manual's examples are run, and what they show must be printed."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cli.main import warledger as root
from ledger.games import GAMES, editions, load

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def save(block, folder):
    if named := re.match(r"# (\S+\.\w+)\n", block):
        (folder / named[1]).write_text(block, encoding="utf-8")


def follow(page):
    """Save each block that starts with a file's name, and run each console block."""
    for language, block in blocks(page):
        save(block, Path())
        for example in block.split("$ warledger ")[1:] if language == "console" else ():
            line, *shown = example.splitlines()
            result = CliRunner().invoke(root, shlex.split(line), catch_exceptions=False)
            assert result.exit_code == ("Nothing was written" in example), f"{line}\n{result.output}"
            assert [text for text in shown if text not in result.output] == [], f"{line}\n{result.output}"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_first_night_and_the_dispute_that_follows_it():
    follow("first-night.md")
    follow("disputes.md")


def test_a_season_from_its_first_draw_to_the_next():
    follow("season.md")


@pytest.mark.parametrize("game", ["noctvale", "coasts", "mordheim"])
def test_the_examples_on_a_games_page(game):
    follow(f"games/{game}.md")


def test_the_example_game_plays_with_a_line_in_the_registry(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(GAMES, "mudlark", "mudlark")
    follow("adding-a-game.md")
    del sys.modules["mudlark"]


def test_from_one_more_number_to_a_whole_game():
    follow("own-rules.md")


@pytest.mark.parametrize("example", sorted((DOCS / "examples").iterdir()), ids=lambda path: path.stem)
def test_an_example_file_plays_a_season(warledger, example):
    warledger(f"demo --game {shlex.quote(str(example))} --rounds 4")
    warledger("replay")


def test_a_demo_names_what_never_came_up(warledger):
    Path("r.yaml").write_text("game: {title: T}\nsteps: {a: [gain: A], b: {when: won < 0, do: [choose: {X: , Y: }]}}")
    assert "Nothing came of the step b, the option X or the option Y." in warledger("demo --game r.yaml --rounds 1")


def test_the_example_script():
    follow("scripting.md")
    assert runpy.run_path("season.py")["plan"].writable


def test_every_command_is_in_the_reference():
    reference = (DOCS / "commands.md").read_text(encoding="utf-8")
    assert [name for name in root.list_commands(None) if not re.search(f"`{name}[ `]", reference)] == []


@pytest.mark.parametrize(("game", "edition"), [each[:2] for game in GAMES for each in editions(game)])
def test_a_games_page_lists_its_house_rules(game, edition):
    page = (DOCS / "games" / f"{game}.md").read_text(encoding="utf-8")
    assert [rule.name for rule in load(game, edition).rulebook().house if f"`{rule.name}`" not in page] == []


def test_no_link_is_broken():
    pages = [ROOT / "README.md", *DOCS.rglob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_no_link_names_a_heading_that_is_gone():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

    for page in (ROOT / "README.md", *DOCS.rglob("*.md")):
        for file, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text("utf-8")):
            assert anchor in anchors(page.parent / file if file else page), page.name


def test_no_command_has_a_comment_for_zsh_or_quotes_for_cmd_to_pass_on():
    pages = [ROOT / "README.md", *DOCS.rglob("*.md")]
    texts = [
        *(page.read_text("utf-8") for page in pages),
        *(root.get_command(None, name).help for name in root.list_commands(None)),
    ]
    start = r"(?:^|^\$ |`)((?:\S*/)?(?:warledger|pip|uv|python3?|pytest) [^`\n]*)"
    lines = [line for text in texts for line in re.findall(start, text, re.MULTILINE)]
    assert [line for line in lines if re.search(r" #|[ =]'", re.sub(r'".*?"', "", line))] == []
