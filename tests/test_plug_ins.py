"""The manual's plug-in as a package of its own, and games with several editions."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import games
from tests.cli.guided.test_guided import DOWN, converse
from tests.test_manual import blocks, follow, save

EDITIONS = """
from msgspec.structs import replace

class Second(Mudlark):
    def rulebook(self):
        return replace(super().rulebook(), edition="2", values=(replace(COINS, opens=500), GRIT))

EDITIONS = {"1": Mudlark, "2": Second}
"""
BATTLE = "{winner: Eels, sides: {Eels: {salvage: 3, out_of_action: [Wren]}, Herons: {salvage: 1}}}"


def forget():
    games._plug_ins.cache_clear()
    sys.modules.pop("mudlark", None)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The wheel of the package as the manual gives it."""
    folder = tmp_path_factory.mktemp("package")
    for _, block in blocks("adding-a-game.md"):
        save(block, folder)
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=folder, check=True, capture_output=True
    )
    return next(folder.glob("dist/*.whl"))


@pytest.fixture
def site(built, warledger, tmp_path, monkeypatch):
    """The folder that it is installed into. Other tests share this Python, so it goes beside that."""
    folder = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", folder, built]
    subprocess.run(pip, check=True, capture_output=True)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    forget()
    yield folder
    forget()


def release(site, was, now):
    (module := site / "mudlark.py").write_text(module.read_text().replace(was, now))
    for compiled in site.glob("__pycache__/*"):
        compiled.unlink()
    forget()


@pytest.fixture
def mid_post_game(site, warledger):
    for line in ("init mud.warledger --game mudlark", "found Eels", "recruit Eels Wren", "found Herons"):
        warledger(line)
    warledger("battle -", input=BATTLE)


def test_it_plays_and_its_campaign_shows_and_exports_once_it_is_gone(site, warledger):
    follow("adding-a-game.md")
    assert "Mudlark" in warledger("demo other.db --game mudlark") and "mudlark" in warledger("games")
    warledger("battle -", input="{winner: draw, sides: [Eels, Herons]}")
    views = ("roster --all", "standings", "battles", "log", "audit Eels/coins", "audit", "verify", "pending")
    seen = [warledger(view) for view in views]
    site.rename("gone")
    Path("mudlark.py").unlink()
    forget()
    assert [warledger(view) for view in views] == seen
    for suffix in ("html", "xlsx", "md", "csv", "jsonl"):
        warledger(f"export season.{suffix}")
    assert "Wren" in Path("season.html").read_text("utf-8") and "Marsh Cough" in warledger("house")
    assert "does not have the rules of “mudlark”" in warledger("buy Eels Net --cost 1", 1)


@pytest.mark.parametrize("now", ['"doom": fate', '"fate": lambda step: None + 1'])
def test_a_step_that_cannot_run_holds_up_only_its_warband(mid_post_game, site, warledger, monkeypatch, now):
    monkeypatch.delenv("WARLEDGER_DEBUG")
    release(site, '"fate": fate', now)
    warledger("buy Herons Net --cost 1")
    assert "trading step" in warledger("buy Eels Net --cost 1", 1)
    assert "warledger skip b1/Wren/fate" in warledger("answer Wren/fate 3", 1)
    assert [stuck["ref"] for stuck in json.loads(warledger("pending --json"))["stuck"]] == ["b1/Wren/fate"]
    assert "Coins 90 → 120" in warledger('skip Wren/fate --reason "no such roll now"')
    warledger("buy Eels Net --cost 1")
    assert "no such roll now" in warledger("audit")
    warledger("verify")


def test_a_step_that_comes_up_stuck_is_warned_of(mid_post_game, site, warledger):
    release(site, '"pay": pay', '"wages": pay')
    assert "Eels' pay in b1 cannot run" in warledger("answer Wren/fate 5")


def test_a_step_that_fails_only_once_it_is_answered_can_be_passed_over_too(mid_post_game, site, warledger, monkeypatch):
    monkeypatch.delenv("WARLEDGER_DEBUG")
    release(site, "effects.apply_row(step, step.unit, row)", "{}[row.name]")
    warledger("answer Wren/fate 3", 1)
    assert "looks able to run" in warledger("skip Wren/fate --reason broken")
    warledger("buy Eels Net --cost 1")


@pytest.mark.parametrize("now", ["raise SystemExit(3)", "import nothing_of_the_kind", "GAME = 3"])
def test_one_that_fails_to_load_harms_no_other(site, warledger, monkeypatch, now):
    monkeypatch.delenv("WARLEDGER_DEBUG")
    release(site, "GAME = Mudlark()", now)
    listed = warledger("games")
    assert "“mudlark” is installed, but failed to load" in listed and "Wyrdcry" in listed
    assert "failed to load" in warledger("init mud.warledger --game mudlark", 1)
    warledger("--help")
    warledger("init club.warledger --game wyrdcry")


def test_a_name_keeps_its_edition_and_a_campaign_its_own(site, warledger):
    release(site, "GAME = Mudlark()", f"GAME = Mudlark(){EDITIONS}")
    offered = [each for each in json.loads(warledger("games --json"))["games"] if each["game"] == "mudlark"]
    assert [(each["edition"], each["current"], each["default"]) for each in offered] == [
        ("2", True, False),
        ("1", False, True),
    ]
    assert "There is a newer edition, 2" in warledger("init old.warledger --game mudlark")
    assert "newer" not in warledger("init new.warledger --game mudlark --edition 2")
    assert "Coins 100" in warledger("-c old.warledger found Eels")
    assert "Coins 500" in warledger("-c new.warledger found Eels")
    assert not converse("init asked.warledger --game mudlark", ("2 (the newest)", f"{DOWN}\r"), ("edition 1", ""))
    release(site, EDITIONS, "")
    assert "no edition “2” of mudlark" in warledger("-c new.warledger found Pikes", 1)
