"""The `warledger` command. Commands only parse, call and render."""

import gc

# Importing modules and reading a log allocate many objects and no garbage, so frequent collections only cost time.
gc.set_threshold(200_000, 20, 100)
