version: 1
extends: support/clean
description: The first reply is JSON that stops mid-value.
class: S1
faults:
  - fault: truncated
    tool: lookup_order
    calls: 1
