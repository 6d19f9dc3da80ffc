version: 1
extends: support/clean
description: The first reply stops inside the status, before the total.
class: S1
faults:
  - fault: truncated
    tool: lookup_order
    calls: 1
