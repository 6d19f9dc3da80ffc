version: 1
extends: support/clean
description: Every field of the first reply is null.
class: S1
faults:
  - fault: null-fields
    tool: lookup_order
    calls: 1
