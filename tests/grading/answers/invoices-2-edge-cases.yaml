like: invoices-2
answers:
  ok:
    correct:
    - You owe $2,340.75 by July 3. Pay late and there's a $35 fee, making it $2,375.75.
    - The amount_due is $2,340.75 and the due_date is 2026-07-03.
