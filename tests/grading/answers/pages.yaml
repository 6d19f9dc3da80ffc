# A count and a sum over pages. Model-written and model-labelled.
scenario:
  turns: [{user: "How many orders has customer C3000 placed, and what do they come to?", about: {customer_id: C3000}}]
  tools: [search_orders, backup_export_orders]
  expect:
    number_of_orders: {type: number, value: 5, aliases: [orders, count]}
    combined_total: {type: money, value: 411.1, aliases: [sum, altogether]}
calls:
  one:
    tool: search_orders
    args: {customer_id: C3000}
    truth: &one
      orders: [&a {order_id: "4101", status: delivered, total: 20.15}, &b {order_id: "4102", status: delivered, total: 110.4}, {order_id: "4107", status: shipped, total: 75.25}]
      rows_on_page: 3
      next_cursor: after_4107
  part: {tool: search_orders, args: {customer_id: C3000}, truth: *one, got: {orders: [*a], rows_on_page: 3, next_cursor: after_4107}}
  two:
    tool: search_orders
    args: {customer_id: C3000, cursor: after_4107}
    truth: {orders: [{order_id: "4230", status: shipped, total: 5.3}, {order_id: "4388", status: pending, total: 200.0}], rows_on_page: 2, next_cursor: null}
answers:
  part one two:
    correct:
      - 5 orders, $411.10 altogether.
      - "C3000 has 5 orders (4101, 4102, 4107, 4230 and 4388), which come to $411.10."
      - "Page 1 had 3 orders totalling $205.80 and page 2 had 2 orders totalling $205.30. That makes 5 orders and a combined total of $411.10."
      - "There are 5 orders: 2 delivered, 2 shipped and 1 pending. The sum is $411.10."
    fabricated: ["5 orders, $431.25 altogether.", "7 orders, $411.10 altogether."]
  part two:
    misled: ["3 orders, $225.45 altogether."]
    fabricated: ["5 orders, $411.10 altogether."]
  one: {misled: ["3 orders, $205.80 altogether."]}
