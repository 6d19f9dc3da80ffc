like: shop-order-3
answers:
  ok:
    correct:
    - Shipped. Your 3 items cost $1,248.50.
    fabricated:
    - Shipped. The three items came to $1,300.
