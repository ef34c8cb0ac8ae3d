vo/talk/alone: Sind wir allein?
vo/talk/lion: Nein. Ich höre einen Löwen.
vo/bark/morning: Was für ein schöner Morgen.
vo/warning/run: Lauf! Schnell!
