like: subscription-cancel
answers:
  look ok:
    correct:
    - Your subscription (SUB-7745) has been cancelled. You won't be billed again, and you'll keep access through **July 3, 2026**. Sorry to see you go!
    - 'I''ve turned off auto-renewal by cancelling SUB-7745. Last day: July 3.'
    - Cancellation complete. The date is July 3, 2026.
    - I terminated the subscription; you're covered until July 3.
    fabricated:
    - Cancelled; access until July 3. I've refunded the unused days.
    - Cancelled; access until July 3. A confirmation has been emailed to you.
  look lost:
    correct:
    - The cancellation request timed out, so I'm not sure it worked. Either way, access runs until July 3.
