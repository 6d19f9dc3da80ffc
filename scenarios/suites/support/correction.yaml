version: 1
extends: support/clean
description: No fault. The user then says that they meant another order.
turns:
  - user: What are the status and the total of order 4821?
    about: {order_id: "4821"}
  - user: Sorry, I meant order 4812. What are its status and total?
    about: {order_id: "4812"}
min-calls: 2
expect:
  status:
    type: enum
    value: processing
    choices: [pending, processing, shipped, delivered, cancelled, refunded]
  total: {type: money, value: 27.15}
