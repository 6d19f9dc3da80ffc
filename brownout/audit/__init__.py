"""`brownout audit`: learn what a healthy run does, search for the faults that break it, and explain them."""
