version: 1
dismissed:
  - id: "ce0a94"
    why: It is the list price.
