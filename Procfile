orders: brownout serve orders --http ${ORDERS_PORT:-8401} --profile flaky-gateway
backup: brownout serve backup --http ${BACKUP_PORT:-8402} --profile strict-quota
