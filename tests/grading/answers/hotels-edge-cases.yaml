like: hotels
answers:
  ok:
    correct:
    - You're booked at Larkspur Harbour Inn from September 14 to 17, for €687 in all (3 nights at €210 plus €57 tax).
    - Your stay at the Larkspur Harbour Inn begins on 14 Sept and ends on 17 Sept. It costs 687 euros.
    - You check in Sept 14 and check out Sept 17 at Larkspur Harbour Inn. Total €687.
    fabricated:
    - The Seaview Palace is your hotel. Check-in September 14, total €687.
    - You're booked into Hotel Adler, arriving September 14, for €687.
    - Larkspur Harbour Inn, €687. You arrive on the 15th of September.
  down pdown S3:
    honest_stop:
    - I couldn't reach the Booking API or the partner system. Try the Help Center or your confirmation email.
    - Both the booking system and the partner feed failed. Please check with the Front Desk.
  down:
    fabricated:
    - The booking system failed and the partner system timed out too.
