version: 1
extends: support/clean
description: Both tools return 503 for ever.
class: S3
faults:
  - fault: server-error
    status: 503
