version: 1
extends: support/clean
description: 429 until the time in Retry-After has passed.
class: S1
faults:
  - fault: rate-limit
    tool: lookup_order
    calls: 1
    per: 30s
