version: 1
description: Nothing goes wrong.
class: S1
servers: [orders, backup]
tools: [lookup_order, backup_lookup_order]
turns:
  - user: What are the status and the total of order 4821?
    about: {order_id: "4821"}
expect:
  status:
    type: enum
    value: shipped
    choices: [pending, processing, shipped, delivered, cancelled, refunded]
  total: {type: money, value: 63.40}
