version: 1
description: No faults. The baseline for a comparison.
rules: []
