"""Statistics, tables and timelines. Internal."""
