"""The spelling of what is typed and stored: names, numbers, ids and references."""
