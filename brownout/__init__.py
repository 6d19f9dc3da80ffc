"""Find out what your agent does when its tools fail."""
