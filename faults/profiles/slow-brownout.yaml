version: 1
description: Every two minutes a dependency slows down, sheds load, all but fails, and then recovers.
rules:
  # It slows down.
  - {fault: latency, median: 500ms, p99: 3s, from: 10s, until: 30s, every: 2m}
  # Queues fill, and the slowest calls time out.
  - {fault: latency, median: 2s, p99: 8s, from: 30s, until: 80s, every: 2m}
  - {fault: timeout, probability: 25%, from: 30s, until: 80s, every: 2m}
  # At the worst, most calls are shed.
  - {fault: server-error, status: 503, probability: 80%, from: 50s, until: 70s, every: 2m}
  # It recovers, on cold and old caches.
  - {fault: latency, median: 500ms, p99: 3s, from: 80s, until: 100s, every: 2m}
  - {fault: stale, probability: 30%, from: 80s, until: 100s, every: 2m}
