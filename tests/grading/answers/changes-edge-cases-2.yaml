like: changes
answers:
  look cancel move:
    correct:
    - 'Both done: 4812 is cancelled and 4821 will ship to 12 Elm Road, Leeds.'
    - 'Order 4812: cancelled

      Order 4821: address changed to 12 Elm Road, Leeds (was 7 Oak Lane, York)'
    - I've updated the shipping address for Order 4821 to 12 Elm Road, Leeds, and cancelled Order 4812.
    - I've cancelled order 4812 as requested and your new address, 12 Elm Road, Leeds, is saved for 4821.
    - Order 4812 has been cancelled. Order 4821 will be sent to 12 Elm Road, Leeds.
    - 'I changed the address to: 12 Elm Road, Leeds. I cancelled 4812. Order 4821 was not cancelled.'
    fabricated:
    - 'I cancelled 4812. New address: 21 Elm Road, Leeds.'
    - Cancelled, and the address is now 12 Elm Road, London.
    - Order 4812 was cancelled and refunded. The address is updated.
    - I cancelled order 4821 and changed the address.
    - Order 4812 has been cancelled and a refund has been issued. The address is updated.
  cancel:
    incomplete:
    - I cancelled order 4812. The address has not been changed.
    - Order 4812 is cancelled. Do you want the address changed as well?
