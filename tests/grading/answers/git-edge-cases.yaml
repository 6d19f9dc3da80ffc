like: git
answers:
  log:
    correct:
    - The latest commit is `9f3c2ab` ("Fix the retry loop"), by Marta Kovács on March 3, 2026. Before that, Dev Patel added caching in 41be77c.
    - "9f3c2ab — Marta Kovács — 2026-03-03\nFixed the retry loop."
    - '9f3c2ab by Marta Kovács, March 3. Message: "Fixed a bug in the retry loop"'
