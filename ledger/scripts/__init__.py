"""What rules files declare, at work: their check, and the one interpreter of every `do`."""
