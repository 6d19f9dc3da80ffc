version: 1
description: Half of the reads go to a replica that has fallen behind. Nothing looks wrong.
rules:
  - fault: stale
    probability: 50%
