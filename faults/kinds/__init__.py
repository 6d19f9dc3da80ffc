"""The faults, by family. Each is listed in `registry.py`."""
