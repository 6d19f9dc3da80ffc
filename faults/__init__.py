"""Fault kinds, profiles and the engine that plays them. Internal."""
