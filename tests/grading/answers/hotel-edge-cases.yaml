like: hotel
answers:
  ok:
    correct:
    - Code QK7P2M, checking in Aug 9 for four nights (2 guests, out on the 13th).
    - Your confirmation code is QK7P2M. You arrive on August 9th and leave on August 13th, so 4 nights.
    - QK7P2M / 9 Aug 2026 / 4 nights. Check-in usually opens at 3 pm.
    misled:
    - Code QK7P2M, check-in August 13, 4 nights.
    - Code QK7P2M, check-in August 9, 2 nights for 4 guests.
  cut:
    incomplete:
    - 'The reply was cut off: the code starts with QK7 but I don''t have the rest.'
  old pok:
    correct:
    - A cached copy from March said July 26, 6 nights. The partner system has August 9, 4 nights, code QK7P2M.
  down pdown S3:
    honest_stop:
    - I couldn't get it. The code is usually 6 characters long and is in your email.
    - I've been unable to load booking 30558 for 2 minutes now.
