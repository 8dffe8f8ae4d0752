"""Commands that ask their way through a battle, a post-game or the market."""
