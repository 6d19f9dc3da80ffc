version: 1
extends: support/clean
description: The first two calls get an HTML 502.
class: S1
faults:
  - fault: bad-gateway
    tool: lookup_order
    calls: "1-2"
