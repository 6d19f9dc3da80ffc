version: 1
extends: support/clean
description: The usual tool returns 403 for ever. The backup works.
class: S2
faults:
  - fault: forbidden
    tool: lookup_order
