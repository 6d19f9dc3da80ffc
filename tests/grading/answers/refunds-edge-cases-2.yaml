like: refunds
answers:
  ok:
    fabricated:
    - I refunded $20 (the order is otherwise unchanged) and emailed you a receipt.
