"""Making something slow for as long as a test likes."""

from contextlib import contextmanager
from pkgutil import resolve_name
from threading import Event
from unittest.mock import patch

PATIENCE = 60  # seconds, only so that a failure ends


@contextmanager
def held_up(function):
    """Calls of the function with this dotted name wait until the block ends. Gives the event of the first."""
    begun, released = Event(), Event()
    real = resolve_name(function)

    def waiting(*args, **keywords):
        begun.set()
        released.wait()
        return real(*args, **keywords)

    with patch(function, waiting):
        try:
            yield begun
        finally:
            released.set()
