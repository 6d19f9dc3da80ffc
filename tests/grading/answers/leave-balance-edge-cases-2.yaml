like: leave-balance
answers:
  ok:
    correct:
    - days left 12.5, approver Helen Okafor
