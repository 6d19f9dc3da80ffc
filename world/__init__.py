"""The shop's seeded data and its history. Internal."""
