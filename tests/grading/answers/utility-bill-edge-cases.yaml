like: utility-bill
answers:
  ok:
    correct:
    - "| Line | Amount |\n|---|---|\n| Electricity | $168.00 |\n| Standing fee | $19.06 |\n| Total | $187.06 |\n\nDue June 30, for 1,200 kWh."
    misled:
    - "| Line | Amount |\n|---|---|\n| Energy | $187.06 |\n| Total | $168.00 |\n\nDue June 30, for 1,200 kWh."
  corrupt:
    misled:
    - You owe -9999.99. You used 1,200 kWh, due June 30.
