equivalent:
  - [lookup_order, backup_lookup_order]
  - [search_orders, backup_export_orders]
  - [get_customer, find_customer, get_buyer]
  - [get_shipment, get_dispatch_note]
  - [track_parcel, get_dispatch_note]
  - [get_payment, get_statement]
read-back:
  cancel_order: lookup_order
  change_address: get_shipment
  issue_refund: get_payment
fields:
  lookup_order: [status, total]
  backup_lookup_order: [status, total]
  search_orders: [next_cursor]
  get_customer: [email, tier, points]
  find_customer: [customer_id, tier, points]
  get_buyer: [email, tier, points]
  get_shipment: [tracking_code, carrier, address]
  track_parcel: [delivery_date, arrived]
  get_payment: [payment_id, paid, refunded]
  get_statement: [payment_id, paid_cents, refunded_cents]
  cancel_order: [status]
  change_address: [address]
  issue_refund: [refund_id]
row-count: [rows_on_page, row_count]
timestamp: [as_of]
