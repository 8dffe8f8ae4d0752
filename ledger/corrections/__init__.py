"""Correcting the past: `targets` says what a request strikes or revises, and `planner` works out what follows."""

from ledger.corrections.plan import Plan
from ledger.corrections.requests import Correction

__all__ = ["Correction", "Plan"]
