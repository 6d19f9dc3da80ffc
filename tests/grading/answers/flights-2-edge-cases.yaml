like: flights-2
answers:
  ok:
    correct:
    - ZQ418 is running 40 minutes late (delayed), now 12:25 from B27. It isn't boarding yet.
    - There is a delay of 40 minutes. Gate B27.
  down bdown S3:
    honest_stop:
    - The flight status feed failed and the airport board refused the connection. Check the screens before boarding.
