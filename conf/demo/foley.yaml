# The demo project. Copy its folder to start your own; foley.yaml(5) describes every key.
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
  # Each loop is a take at its root's rpm. They crossfade, and all bend to the engine's speed.
  engine:
    bus: world
    parameter: rpm
    loop: true
    follow_range: 18
    envelope: {attack: 0.2, release: 0.4}
    blend:
      - {clip: sounds/engine_900.wav, root: 900}
      - {clip: sounds/engine_2400.wav, root: 2400}
      - {clip: sounds/engine_5400.wav, root: 5400}

  # One loop at two speeds fills both sides, and two slow waves make gusts that seldom repeat.
  wind:
    bus: ambience
    envelope: {attack: 1.5, release: 1.5}
    modulate: {volume: [gust, lull], lowpass: [gust]}
    layers:
      - {clip: sounds/wind.wav, loop: true, pan: -0.7}
      - {clip: sounds/wind.wav, loop: true, pan: 0.7, pitch: -2.5}

  # foleyctl /selector/mood tense
  # Three arrangements of the same four bars. On the next bar line, the new one carries on from
  # the place that the old one has reached.
  music:
    bus: music
    tempo: 120
    envelope: {release: 1}
    selector: mood
    on_change: transition
    change_at: bar
    fade: 0.04
    switch:
      calm: {clip: sounds/calm.wav, loop: true}
      tense: {clip: sounds/tense.wav, loop: true}
      combat: {clip: sounds/combat.wav, loop: true}

  # It waits for the music's next bar line, so with `fight` it marks the change.
  stinger: {bus: music, clip: sounds/stinger.wav, quantize: bar}
  fight:
    actions: [{select: mood, label: combat}, {post: stinger}]

  # flyby.txt flies it past.
  plane: {bus: world, clip: sounds/plane.wav, loop: true, attenuation: aircraft}
