"""What rules are made of: dice, tables, derived values, gear slots, questions, and finding things by name."""
