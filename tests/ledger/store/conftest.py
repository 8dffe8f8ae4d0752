from tests.ledger.store.places import database, place

__all__ = ["database", "place"]
