"""Spare a short-lived process the collector's work."""

import atexit
import gc


def collect_seldom() -> None:
    """Imports make many objects and no garbage, and at exit there is no need to look for any."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
