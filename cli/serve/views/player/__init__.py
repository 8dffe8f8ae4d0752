"""Pages on which a player acts for a warband."""
