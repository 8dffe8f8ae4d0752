"""What commands and prompts share: options, printing, and the terminal's wording of outcomes and remedies."""
