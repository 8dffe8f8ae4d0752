"""The `warledger` command. Commands only parse, call and render."""
