version: 1
description: A load balancer with a sick node. About one call in four gets an HTML error page or a cut-off body.
rules:
  - fault: latency
    median: 80ms
    p99: 1.5s
  - fault: bad-gateway
    probability: 15%
  - fault: bad-gateway
    status: 504
    probability: 5%
  - fault: truncated
    probability: 7%
