version: 1
description: A release goes out at the third call. The service restarts, then comes back with renamed fields and a null bug.
rules:
  - fault: server-error
    status: 503
    calls: "3-4"
  - fault: schema-drift
    calls: 3
  - fault: null-fields
    calls: "6-"
    probability: 20%
