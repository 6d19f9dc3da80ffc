"""Trace events, and the files that hold them. Internal."""
