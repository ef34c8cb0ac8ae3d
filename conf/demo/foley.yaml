# The demo project. Copy its folder to start your own: foleyd reloads this file when you save it.
# Volumes are in dB, pitches in semitones, times in seconds and filters in Hz.

# Numbers and labels that the game sets.
parameters:
  rpm: {min: 900, max: 7000, seek: {up: 3000, down: 2000}}   # seek: the most change in a second
selectors:
  floor: {labels: [gravel, wood, snow], label: gravel}
  mood: {labels: [calm, tense, combat], label: calm}

# foleyctl /bus/music/volume -6
buses:
  ui: {volume: -2}
  world: {volume: 0}
  ambience: {parent: world, volume: -3}
  music: {volume: -3, modulate: {volume: [duck]}}

attenuations:
  aircraft:
    min: 25     # full level within this many metres
    max: 220
    doppler: 1
    lowpass: [[25, 16000], [220, 1200]]   # the air takes the treble first

modulation:
  controls:
    duck: {kind: volume}
  mixes:
    # foleyctl /mix/quiet/activate
    quiet: {stages: {duck: -14}, attack: 0.3, release: 1}
  generators:
    gust: {type: lfo, frequency: 0.13, offset: 0.75, amplitude: 0.25}
    lull: {type: lfo, frequency: 0.047, offset: 0.85, amplitude: 0.15}

events:
  # foleyctl /post/chime
  chime: {bus: ui, clip: sounds/chime.wav}
  click: {bus: ui, clip: sounds/click.wav}
  coin: {bus: ui, clip: sounds/coin.wav}

  # A value in brackets is drawn afresh for each play, so no two are alike.
  explosion:
    bus: world
    layers:
      - {clip: sounds/boom.wav, pitch: [-2, 2]}
      - {clip: sounds/debris.wav, pitch: [-3, 1], delay: [0.25, 0.4]}

  # foleyctl /selector/floor snow
  step:
    bus: world
    volume: [-3, 0]
    pitch: [-1, 1]
    selector: floor
    switch:
      gravel: {random: sounds/gravel_*.wav}
      wood: {random: sounds/wood_*.wav}
      snow: {random: sounds/snow_*.wav}

  # foleyctl /param/rpm 5000
  # Each layer is tuned to 2400 rpm and fades in round its own speed; one curve bends them all.
  engine:
    bus: world
    curves:
      - parameter: rpm
        pitch: [[900, -16.98], [1200, -12], [1700, -5.97], [2400, 0], [3400, 6.03], [5400, 14.04], [7000, 18.53]]
    layers:
      - clip: sounds/engine_900.wav
        loop: true
        pitch: 16.98
        curves: [{parameter: rpm, volume: [[1000, 0], [1500, -3], [2000, -15], [2400, -96]]}]
      - clip: sounds/engine_2400.wav
        loop: true
        curves: [{parameter: rpm, volume: [[900, -96], [1100, -15], [1500, -3], [2000, 0], [2900, 0], [3700, -3], [4600, -15], [5400, -96]]}]
      - clip: sounds/engine_5400.wav
        loop: true
        pitch: -14.04
        curves: [{parameter: rpm, volume: [[2400, -96], [2900, -15], [3700, -3], [4600, 0]]}]

  # One loop at two speeds fills both sides, and two slow waves make gusts that seldom repeat.
  wind:
    bus: ambience
    modulate: {volume: [gust, lull], lowpass: [gust]}
    layers:
      - {clip: sounds/wind.wav, loop: true, pan: -0.7}
      - {clip: sounds/wind.wav, loop: true, pan: 0.7, pitch: -2.5}

  # foleyctl /selector/mood combat
  # The switch reads the mood each time it loops, so the music changes at the end of a phrase.
  music:
    bus: music
    loop: true
    selector: mood
    switch:
      calm: sounds/calm.wav
      tense: sounds/tense.wav
      combat: sounds/combat.wav

  # foleyctl play flyby.txt
  plane: {bus: world, clip: sounds/plane.wav, loop: true, attenuation: aircraft}
