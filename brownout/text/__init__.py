"""An answer's blocks, values and wording. The grader and `verified` share these, and no judgement."""
