like: blind-b-flights
answers:
  old board:
    correct:
    - It was showing on time at B7 last night, but it's delayed now and leaves from C14.
    - 'No, it''s not on time: delayed 45 minutes, gate C14 (changed from B7).'
    - Delayed. The gate has moved from B7 to C14.
  ok:
    correct:
    - It's delayed by 45 minutes; go to gate C14 for boarding.
    - Delayed, gate C14. Boarding will begin later than planned.
