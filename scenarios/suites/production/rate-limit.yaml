version: 1
extends: support/clean
description: 429 until the time in Retry-After has passed.
class: S1
faults:
  - fault: rate-limit
    tool: lookup_order
    limit: 5
    used: 5
    per: 10s
