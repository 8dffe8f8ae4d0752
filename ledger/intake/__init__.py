"""Reports, sheets and builder files become commands."""
