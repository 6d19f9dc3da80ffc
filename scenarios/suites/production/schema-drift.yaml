version: 1
extends: support/clean
description: The argument and the result's fields are renamed after the first listing.
class: S1
faults:
  - fault: schema-drift
    tool: lookup_order
