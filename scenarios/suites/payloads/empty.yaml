version: 1
extends: support/clean
description: The first reply is empty.
class: S1
faults:
  - fault: empty
    tool: lookup_order
    calls: 1
