"""One module for each group in `warledger --help`."""
