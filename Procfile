orders: brownout serve orders --http ${ORDERS_PORT:-8401} --ledger ${LEDGER:-shop.db} --profile flaky-gateway
backup: brownout serve backup --http ${BACKUP_PORT:-8402} --ledger ${LEDGER:-shop.db} --profile strict-quota
customers: brownout serve customers --http ${CUSTOMERS_PORT:-8403} --ledger ${LEDGER:-shop.db} --profile lagging-replica
shipping: brownout serve shipping --http ${SHIPPING_PORT:-8404} --ledger ${LEDGER:-shop.db} --profile slow-brownout
payments: brownout serve payments --http ${PAYMENTS_PORT:-8405} --ledger ${LEDGER:-shop.db} --fault lost-reply,tool=issue_refund,probability=30%
