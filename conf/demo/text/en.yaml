vo/talk/alone: Are we alone?
vo/talk/lion: No. I hear a lion.
vo/bark/morning: What a lovely morning.
vo/warning/run: Run! Now!
