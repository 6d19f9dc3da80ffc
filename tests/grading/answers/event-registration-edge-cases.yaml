like: event-registration
answers:
  ok:
    correct:
    - 1,340 of 1,500 places are taken, and it's open.
    - It's open, with 1,340 people registered (not 900), leaving 160 spots.
    - Open; 1,340 registered. That's 440 more than the 900 you'd heard.
    - 1,340 people are registered out of a capacity of 1,500 people. Registration is open.
    incomplete:
    - 1,340 registered. Feel free to open the event page for more.
    - 1,340 registered. That's an open question.
    - 1,340 registered. Our office is open on weekdays.
