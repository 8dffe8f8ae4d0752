"""The commands. `GROUPS` in `cli/main.py` says which module has each."""
