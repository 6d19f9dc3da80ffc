"""From episodes to a better model: data sets, and an environment with a reward."""
