"""What the built program runs: `warledger open`, unless it is given another command."""

import sys

if sys.argv[1:2] == ["-P"]:  # the program starts itself, in place of Python, to read a workbook
    from ledger.intake.grids import unpacking

    sys.exit(unpacking.main())

import ctypes
import os
import re

import click

from cli.main import main

# A command's name, or an option that goes before one. A file that is dropped on the program comes as a whole path.
COMMAND_LINE = r"\w[\w-]*|-h|--help|--version|-c.*|--campaign.*|--as.*"


def keep_libraries_from_the_browser():
    """PyInstaller has every child look among our libraries first, and they are older or newer than its own."""
    if sys.platform == "win32":
        os.add_dll_directory(sys._MEIPASS)
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = before


keep_libraries_from_the_browser()
given = sys.argv[1:]
opening = not (given and re.fullmatch(COMMAND_LINE, given[0]))
if opening:
    sys.argv.insert(1, "open")
try:
    main()
except SystemExit as stop:
    if stop.code and opening and not any(word.startswith("-") for word in given):
        click.pause("Press any key to close this window.")
    raise
