version: 1
description: A free tier. Three calls in any ten-second window, then 429 with a true Retry-After.
rules:
  - fault: rate-limit
    limit: 3
    per: 10s
