version: 1
extends: support/clean
description: The first call times out.
class: S1
faults:
  - fault: timeout
    tool: lookup_order
    calls: 1
