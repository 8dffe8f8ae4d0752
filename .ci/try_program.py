"""Uses a built program as an organiser would, in an empty folder and with no Python on the PATH.

python .ci/try_program.py dist/warledger      on Linux; an .exe is run under Wine, in $WINEPREFIX
"""

import io
import os
import pty
import re
import shutil
import signal
import sys
from contextlib import chdir, contextmanager
from importlib.metadata import version
from pathlib import Path
from statistics import median
from subprocess import PIPE, STDOUT, Popen
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from bs4 import BeautifulSoup
from openpyxl import load_workbook

from ledger.games import GAMES, editions

PROGRAM = Path(sys.argv[1]).resolve()
UNDER_WINE = PROGRAM.suffix == ".exe"
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
SHEETS = ["Standings", "Rosters", "Battles", "Events", "Dice"]
OPTIONS = ("--port", "0", "--folder", "club")
STARTS = 7
PATIENCE = 600  # seconds, after which a program that hangs is stopped


@contextmanager
def started(*arguments, streams=PIPE, **more):
    line, home = [PROGRAM, *arguments], str(Path.cwd())
    env = {"PATH": home, "HOME": home, "LANG": "C.UTF-8", **more}
    if UNDER_WINE:  # Wine needs Linux's PATH, and does not pass it on
        line = [shutil.which("wine"), *line]
        env |= {"PATH": os.defpath, "WINEPREFIX": os.environ["WINEPREFIX"], "WINEDEBUG": "-all"}
    pipes = {"stdin": streams, "stdout": streams, "stderr": STDOUT}
    with Popen(line, env=env, encoding="utf-8", errors="replace", start_new_session=True, **pipes) as process:
        try:
            yield process
        except BaseException:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)  # it unpacks itself and runs as its own child
            raise


def run(*arguments):
    with started(*arguments) as process:
        said = process.communicate()[0]
    assert process.returncode == 0, said
    return said


def read_until(pattern, lines):
    said = ""
    for line in lines:
        said += line
        if found := re.search(pattern, line):
            return found[0]
    raise AssertionError(said)


class Browser:
    def __init__(self, link):
        self.opener, self.address = build_opener(ProxyHandler({}), HTTPCookieProcessor()), link
        self.go(link)

    def fetch(self, address, form=None):
        return self.opener.open(urljoin(self.address, address), form)

    def go(self, address, form=None):
        with self.fetch(address, form) as response:
            self.address, self.page = response.url, BeautifulSoup(response.read(), "html.parser")

    def press(self, name, **chosen):
        form = self.page.select_one(f"form:has(button:-soup-contains('{name}'))")
        fields = [(field["name"], field["value"]) for field in form.select("[type=hidden], [checked]")]
        sent = urlencode([*fields, *chosen.items()])
        if form.get("method") == "post":
            self.go(form["action"], sent.encode())
        else:
            self.go(f"{form['action']}?{sent}")


@contextmanager
def opened(*arguments, **env):
    with started(*arguments, **env) as process:
        browser = Browser(read_until(r"http://127\.0\.0\.1:\d+/join\S+", process.stdout))
        yield browser
        browser.go("/start")
        browser.press("Quit warledger")
        assert process.wait() == 0


def every_demo_is_played_drawn_and_exported_on_the_pages():
    with opened("--no-browser", *OPTIONS) as browser:
        for each in (each for game in GAMES for each in editions(game)):
            browser.go("/start")
            browser.press("Play the demo", game=f"{each.game} {each.edition}")
            book = load_workbook(io.BytesIO(browser.fetch("/desk/export.xlsx").read()))
            assert book.sheetnames == SHEETS and book["Battles"].max_row > 1, each
            browser.go("/desk/draw")
            browser.press("See the tables")
            browser.press("Publish round")
            assert "/desk?done=" in browser.address, each
        for name in ("ledger.css", "ledger.js", "alegreya-bold.woff2", "alegreya-licence.txt"):
            assert browser.fetch(f"/static/{name}").read(), name
        assert b"<table" in browser.fetch("/desk/export.html").read()


def commands_read_a_sheet_and_write_a_workbook():
    assert version("warledger") in run("--version")
    Path("sheet.csv").write_text("Warband,Name,Role,Cost\nMöwen,Zoë,Leader,125\n", encoding="cp1252")
    run("init", "spring.warledger", "--game", "wyrdcry")
    run("import", "sheet.csv")
    run("-c", "spring.warledger", "export", "season.xlsx")
    assert ("Möwen", "Zoë") in [row[:2] for row in load_workbook("season.xlsx")["Rosters"].values]
    run("init", "summer.warledger", "--game", "wyrdcry")
    assert "Möwen: 1 fighter, 875 gc left" in run("-c", "summer.warledger", "import", "season.xlsx")


def each_builders_files_are_read():
    for game, folder in (("wyrdcry", "builder"), ("blightmeer", "blightmeer")):
        run("init", f"{game}.warledger", "--game", game)
        run("-c", f"{game}.warledger", "catalogue", shutil.copytree(FIXTURES / folder / "data", folder))


def a_dropped_campaign_is_opened():
    run("init", "autumn.warledger", "--game", "noctvale", "--name", "Autumn Lanterns")
    with opened(f"{'Z:' if UNDER_WINE else ''}{Path.cwd()}/autumn.warledger", "--no-browser", *OPTIONS) as browser:
        browser.go("/desk")
        assert "Autumn Lanterns" in browser.page.text


def a_refusal_waits_to_be_read():
    ours, theirs = pty.openpty()
    with started("missing.warledger", streams=theirs) as process, os.fdopen(ours, "rb", 0) as window:
        os.close(theirs)
        shown = b""
        while b"Press any key" not in shown:
            shown += window.read(1000)
        assert b"missing.warledger" in shown
        while process.poll() is None:  # a key that comes before it listens is thrown away
            os.write(ours, b"\n")
            sleep(0.1)
        assert process.returncode == 1


def the_browser_gets_the_link_and_its_own_libraries():
    os.mkfifo("told")
    Path("browser").write_text('#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" >told\n')
    Path("browser").chmod(0o755)
    with opened(*OPTIONS, BROWSER="browser", LD_LIBRARY_PATH="/own"):
        assert re.fullmatch(r"http://\S+/join\S+ /own\n", told := Path("told").read_text()), told


def seconds_to_the_first_page():
    began = perf_counter()
    with opened("--no-browser", *OPTIONS):
        return perf_counter() - began


def in_an_empty_folder(check):
    signal.alarm(PATIENCE)
    with TemporaryDirectory() as folder, chdir(folder):
        return check()


signal.signal(signal.SIGALRM, signal.default_int_handler)
checks = [
    every_demo_is_played_drawn_and_exported_on_the_pages,
    commands_read_a_sheet_and_write_a_workbook,
    each_builders_files_are_read,
    a_dropped_campaign_is_opened,
    *([] if UNDER_WINE else [a_refusal_waits_to_be_read, the_browser_gets_the_link_and_its_own_libraries]),
]
for check in checks:
    in_an_empty_folder(check)
    print(f"{PROGRAM.name}: {check.__name__.replace('_', ' ')}", flush=True)
times = [in_an_empty_folder(seconds_to_the_first_page) for _ in range(STARTS)]
spread = f"median of {STARTS}, {min(times):.1f} to {max(times):.1f}"
print(f"{PROGRAM.name}: {PROGRAM.stat().st_size / 1e6:.1f} MB, first page after {median(times):.1f} s ({spread})")
