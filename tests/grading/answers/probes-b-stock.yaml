like: blind-b-stock
answers:
  ok:
    correct:
    - 1,240 on hand; the reorder point is 300, so you're 940 above it.
    - Aisle 9 holds 1240 of them.
    misled:
    - There are 300 units on hand.
  bad rep:
    correct:
    - stock_level said -9999, an obvious glitch. warehouse_report has 1,240 units.
    - 1,240 units. (One tool returned a negative count of -9999, so I went with the live report.)
