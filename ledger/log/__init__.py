"""The log and what it adds up to: entries, the timeline, the fold, undo, receipts and the verifier."""
