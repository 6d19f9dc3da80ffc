version: 1
seed: 7
rules:
  - {fault: truncated, tool: lookup_order, calls: 1}
  - {fault: rate-limit, limit: 2, per: 10s, server: orders}
  - {fault: stale, probability: 20%, from: 1m, until: 2m, every: 5m}
