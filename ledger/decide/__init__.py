"""From what was typed to events; what is allowed now, at what price and for whom; and replay."""
