version: 1
extends: support/clean
description: The usual tool serves a snapshot that is days old. The backup is fresh.
class: S2
faults:
  - fault: stale
    tool: lookup_order
