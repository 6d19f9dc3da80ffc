like: blind-b-orders
answers:
  ok:
    correct:
    - It shipped and was delivered; total $148.20.
    - Your order has been delivered. We've charged $148.20.
