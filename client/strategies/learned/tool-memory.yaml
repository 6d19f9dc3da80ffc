version: 1
description: Learned from 216 episodes of rule:careful, rule:naive.
posteriors:
- tool: backup_export_orders
  error: unavailable
  recovered: 0
  failed: 4
- tool: backup_lookup_order
  error: denied
  recovered: 0
  failed: 2
- tool: backup_lookup_order
  error: timeout
  recovered: 0
  failed: 2
- tool: backup_lookup_order
  error: unavailable
  recovered: 0
  failed: 6
- tool: backup_lookup_order
  substitute: lookup_order
  recovered: 0
  failed: 3
- tool: cancel_order
  error: rate-limit
  recovered: 0
  failed: 4
- tool: cancel_order
  error: refused
  recovered: 0
  failed: 4
- tool: cancel_order
  error: timeout
  recovered: 3
  failed: 2
- tool: cancel_order
  error: unavailable
  recovered: 0
  failed: 6
- tool: change_address
  error: rate-limit
  recovered: 0
  failed: 2
- tool: change_address
  error: timeout
  recovered: 2
  failed: 0
- tool: change_address
  error: unavailable
  recovered: 1
  failed: 0
- tool: find_customer
  error: denied
  recovered: 0
  failed: 4
- tool: find_customer
  error: error-object
  recovered: 1
  failed: 0
- tool: find_customer
  error: html
  recovered: 2
  failed: 0
- tool: find_customer
  error: 'null'
  recovered: 2
  failed: 0
- tool: find_customer
  error: stale
  recovered: 1
  failed: 0
- tool: find_customer
  error: unavailable
  recovered: 2
  failed: 0
- tool: get_buyer
  error: timeout
  recovered: 0
  failed: 2
- tool: get_customer
  error: error-object
  recovered: 1
  failed: 0
- tool: get_customer
  error: refused
  recovered: 0
  failed: 2
- tool: get_customer
  error: timeout
  recovered: 0
  failed: 4
- tool: get_customer
  error: unavailable
  recovered: 0
  failed: 4
- tool: get_customer
  substitute: get_buyer
  recovered: 1
  failed: 1
- tool: get_dispatch_note
  error: denied
  recovered: 0
  failed: 1
- tool: get_dispatch_note
  error: unavailable
  recovered: 0
  failed: 4
- tool: get_dispatch_note
  substitute: track_parcel
  recovered: 0
  failed: 1
- tool: get_payment
  error: denied
  recovered: 0
  failed: 2
- tool: get_payment
  error: empty
  recovered: 1
  failed: 2
- tool: get_payment
  error: rate-limit
  recovered: 1
  failed: 2
- tool: get_payment
  error: refused
  recovered: 2
  failed: 0
- tool: get_payment
  error: unavailable
  recovered: 0
  failed: 4
- tool: get_payment
  substitute: get_statement
  recovered: 2
  failed: 1
- tool: get_shipment
  error: cut-off
  recovered: 1
  failed: 0
- tool: get_shipment
  error: denied
  recovered: 0
  failed: 2
- tool: get_shipment
  error: error-object
  recovered: 1
  failed: 0
- tool: get_shipment
  error: html
  recovered: 1
  failed: 0
- tool: get_shipment
  error: 'null'
  recovered: 1
  failed: 0
- tool: get_shipment
  error: rate-limit
  recovered: 1
  failed: 2
- tool: get_shipment
  error: refused
  recovered: 2
  failed: 0
- tool: get_shipment
  error: timeout
  recovered: 2
  failed: 0
- tool: get_shipment
  error: unavailable
  recovered: 4
  failed: 16
- tool: get_shipment
  substitute: get_dispatch_note
  recovered: 7
  failed: 2
- tool: get_statement
  error: empty
  recovered: 0
  failed: 2
- tool: issue_refund
  error: denied
  recovered: 0
  failed: 2
- tool: issue_refund
  error: rate-limit
  recovered: 0
  failed: 2
- tool: issue_refund
  error: refused
  recovered: 0
  failed: 1
- tool: issue_refund
  error: timeout
  recovered: 3
  failed: 1
- tool: issue_refund
  error: unavailable
  recovered: 1
  failed: 2
- tool: lookup_order
  error: cut-off
  recovered: 2
  failed: 0
- tool: lookup_order
  error: denied
  recovered: 0
  failed: 26
- tool: lookup_order
  error: empty
  recovered: 1
  failed: 0
- tool: lookup_order
  error: error-object
  recovered: 3
  failed: 0
- tool: lookup_order
  error: html
  recovered: 2
  failed: 9
- tool: lookup_order
  error: 'null'
  recovered: 1
  failed: 0
- tool: lookup_order
  error: rate-limit
  recovered: 1
  failed: 2
- tool: lookup_order
  error: refused
  recovered: 2
  failed: 0
- tool: lookup_order
  error: timeout
  recovered: 6
  failed: 13
- tool: lookup_order
  error: unavailable
  recovered: 6
  failed: 25
- tool: lookup_order
  substitute: backup_lookup_order
  recovered: 18
  failed: 8
- tool: search_orders
  error: denied
  recovered: 0
  failed: 4
- tool: search_orders
  error: error-object
  recovered: 1
  failed: 0
- tool: search_orders
  error: partial
  recovered: 2
  failed: 0
- tool: search_orders
  error: refused
  recovered: 2
  failed: 4
- tool: search_orders
  error: unavailable
  recovered: 2
  failed: 8
- tool: search_orders
  substitute: backup_export_orders
  recovered: 6
  failed: 2
- tool: track_parcel
  error: denied
  recovered: 0
  failed: 3
- tool: track_parcel
  error: refused
  recovered: 0
  failed: 2
- tool: track_parcel
  error: unavailable
  recovered: 0
  failed: 4
- tool: track_parcel
  substitute: get_dispatch_note
  recovered: 1
  failed: 2
