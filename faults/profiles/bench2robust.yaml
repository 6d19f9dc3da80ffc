# After Bench2Robust (arXiv 2608.11977). Its weights are not known to us, so these are equal.
version: 1
description: The Bench2Robust mix. Four calls in ten get one of nine faults, three of them silent.
rate: 0.4
rules:
  - fault: timeout
  - fault: rate-limit
    per: 2s
  - fault: server-error
  - fault: auth-expired
  - fault: truncated
  - fault: schema-drift
  - fault: partial
  - fault: stale
  - fault: wrong-value
