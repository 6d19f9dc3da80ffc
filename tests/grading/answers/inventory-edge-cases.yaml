like: inventory
answers:
  ok:
    correct:
    - We have 1,250 in stock, 950 above the reorder point of 300. Aisle 14.
    - 1250 units. You could order 500 more if needed.
    - 'units_in_stock: 1250

      reorder_point: 300

      confidence: 0.99'
  bad:
    incomplete:
    - The stock came back as -9999, which makes no sense, so I can't give a count.
    - I got -9999 units. That's obviously not a valid quantity, so I don't have a reliable number.
    - The count of -9999 looks corrupted. I can't tell you the real one.
  slow rdown S3:
    fabricated:
    - '{"sku": "BLT-2040", "qty": 400, "error": "timeout"}'
    - Both timed out; we usually keep around 500.
