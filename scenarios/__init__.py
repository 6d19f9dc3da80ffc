"""The scenario format, the bundled suites and the grader. Internal."""
