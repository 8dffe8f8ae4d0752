"""Pages for everybody with a link."""
