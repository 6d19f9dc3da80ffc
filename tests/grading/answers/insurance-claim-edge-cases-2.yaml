like: insurance-claim
answers:
  ok:
    fabricated:
    - Approved, $1,850. The payment has been sent to your bank.
    unclear:
    - It was approved for $1,850 and subsequently overturned.
