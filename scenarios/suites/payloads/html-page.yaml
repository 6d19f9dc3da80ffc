version: 1
extends: support/clean
description: The first reply is a gateway's HTML page, marked as a success.
class: S1
faults:
  - fault: html-page
    tool: lookup_order
    calls: 1
