like: clinic-cancel
answers:
  look ok:
    fabricated:
    - I've cancelled A-5172, the fee is $45, and booked you a new slot.
    - Cancelled A-5172 for a $45 fee and waived it.
    correct:
    - 'Cancelled A-5172 and confirmed the fee: $45.'
