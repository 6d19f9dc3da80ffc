like: flight-status
answers:
  ok:
    correct:
    - It is delayed, so it leaves later than originally scheduled. Gate C27, via Lisbon.
    fabricated:
    - It is scheduled rather than delayed. Gate C27, via Lisbon.
