# The demo project. Copy its folder to start your own; foley.yaml(5) describes every key.
# Volumes are in dB, pitches in semitones, times in seconds and filters in Hz.

include: dialogue.yaml   # lines in two languages, with a queue and subtitles

# A bank is a part that the game loads and unloads: foleyctl /bank/house/unload
banks:
  house: {include: house.yaml, loaded: true}   # rooms, doors, rain, birds and a stream

# Numbers and labels that the game sets.
parameters:
  rpm: {min: 900, max: 7000, seek: {up: 3000, down: 2000}}   # seek: the most change in a second
selectors:
  floor: {labels: [gravel, wood, snow], label: gravel}
  mood: {labels: [calm, tense, combat, chase, over], label: calm}

# foleyctl /bus/music/volume -6
buses:
  master: {modulate: {volume: slider/master}}
  ui: {volume: -2, modulate: {volume: slider/effects}}
  voice: {modulate: {volume: slider/voice}}
  music: {volume: -3, modulate: {volume: [slider/music, duck], lowpass: [murk, veil]}}
  world:
    modulate: {volume: [slider/effects, duck], lowpass: murk}
    effects:   # heard only under water
      - {type: chorus, rate: 0.7, depth: 0.006, wet: -6, modulate: {wet: submerged}}
      - {type: reverb, decay: 2.5, damping: 1500, wet: -9, modulate: {wet: submerged}}
  ambience: {parent: world, volume: -3}
  rooms: {parent: world}

acoustics: {bus: rooms}   # the fader for the reverb of the house

attenuations:
  aircraft:
    min: 25     # full level within this many metres
    max: 220
    doppler: 1
    lowpass: [[25, 16000], [220, 1200]]   # the air takes the treble first

modulation:
  kinds:
    amount: {type: additive, min: 0, max: 1}   # rests at 0
  controls:
    duck: {kind: volume}
    murk: {kind: lowpass}
    veil: {kind: lowpass}
    submerged: {kind: amount}
    slider/master: {kind: volume}
    slider/music: {kind: volume}
    slider/effects: {kind: volume}
    slider/voice: {kind: volume}
  mixes:
    dialogue: {stages: {duck: -12}, attack: 0.15, release: 0.8}
    underwater: {stages: {murk: 600, submerged: 1}, attack: 0.25, release: 0.5}
    menu: {stages: {veil: 900}, attack: 0.3, release: 0.3}
    # The player's volume sliders, from 0 to 1, and a file that keeps them:
    # foleyctl /norm/mix/options/stage/slider/music 0.25
    # foleyctl /mix/options/save/0
    options:
      active: true
      attack: 0.05
      stages: {slider/master: 0, slider/music: 0, slider/effects: 0, slider/voice: 0}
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
  # The first three are arrangements of the same four bars. The chase is faster, and its file has a
  # pickup before bar 1 and a tail after bar 4. The label `over` has no music.
  music:
    bus: music
    envelope: {release: 1}
    selector: mood
    switch:
      calm: {clip: sounds/calm.wav, loop: true, tempo: {bpm: 120, bars: 4}}
      tense: {clip: sounds/tense.wav, loop: true, tempo: {bpm: 120, bars: 4}}
      combat: {clip: sounds/combat.wav, loop: true, tempo: {bpm: 120, bars: 4}}
      chase: {clip: sounds/chase.wav, loop: true, tempo: {bpm: 160, bars: 4, offset: 0.375}}
    transitions:   # the first rule that fits decides
      - {to: over, at: bar, via: {clip: sounds/ending.wav, tempo: {bpm: 120, bars: 1, offset: 0.5}}}
      - {to: chase, at: bar, via: {clip: sounds/bridge.wav, tempo: {bpm: 120, bars: 1}}}
      - {from: chase, at: end}
      - {at: bar, enter: same, fade: 0.04}   # it carries on from the place that the old one reached

  # It waits for the music's next bar line, so with `fight` it marks the change.
  stinger: {bus: music, clip: sounds/stinger.wav, quantize: bar}
  fight:
    actions: [{select: mood, label: combat}, {post: stinger}]

  # foleyctl play flyby.txt, or on headphones orbit.txt
  plane: {bus: world, clip: sounds/plane.wav, loop: true, attenuation: aircraft}

  # An event's mix is active for as long as it plays. So this line ducks the music and the world...
  speech: {bus: voice, clip: sounds/speech.wav, mix: dialogue, priority: critical}

  # ...and all is muffled until /stop/dive.
  dive:
    bus: ambience
    mix: underwater
    volume: -3
    envelope: {attack: 0.2, release: 0.3}
    layers:
      - {clip: sounds/water.wav, loop: true, pan: -0.6}
      - {clip: sounds/water.wav, loop: true, pan: 0.6, pitch: -3, start: 2}

  # The pause menu veils the music. To freeze the game's own sounds with it:
  # foleyctl '/bus/{world,voice}/paused' 1
  menu/open: {bus: ui, clip: sounds/click.wav, actions: {activate: menu}}
  menu/close: {bus: ui, clip: sounds/click.wav, pitch: -4, actions: {deactivate: menu}}
