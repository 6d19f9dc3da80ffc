"""Plays scenarios: joins the servers, an agent and the grader. Internal."""
