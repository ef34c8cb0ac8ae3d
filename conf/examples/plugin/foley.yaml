# Put a looping wind.wav beside this file, such as the demo's. Then:
#     make && foleyd foley.yaml --plugin example.so

modulation:
  generators:
    gusts: {type: wander, rate: 2 Hz, depth: 0.6}
  controls:
    ambience: {kind: duck}
  mixes:
    talk: {stages: {ambience: -9 dB}}
    map: {stages: {ambience: -6 dB}}

events:
  wind: {clip: wind.wav, loop: true, modulate: {volume: [gusts, ambience]}}
