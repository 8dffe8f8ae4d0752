"""Correcting the past: `targets` says what a request strikes or revises, and `planner` works out what follows."""
