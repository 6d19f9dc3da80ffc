version: 1
description: A token that lasts 45 seconds, and a refresh job that runs only once a minute.
rules:
  - fault: auth-expired
    from: 45s
    every: 60s
