# A small house in the rain, 20 m to the right of where the listener starts.
# foleyctl play house.txt

acoustics:
  presets:
    parlour: {reverb_wet: 0.2, decay: 0.5, absorption_mid_freq: 0.3, absorption_high_freq: 0.6}
    stone: {reverb_wet: 0.5, decay: 2.2, absorption_mid_freq: 0.1, absorption_high_freq: 0.4}
  zones:   # in metres; y is up
    parlour:   # the x and z of each corner, with a bay in the right-hand wall
      floor: [[20, 0], [28, 0], [28, 1], [29, 2], [29, 3], [28, 4], [28, 6], [20, 6]]
      height: [0, 3]
      preset: parlour
    cellar: {box: [[20, -3, 0], [28, 0, 6]], preset: stone}   # two opposite corners
  portals:
    # foleyctl /portal/door/open 1 0.8
    door: {between: [parlour, outside], position: [22, 1, 0], size: [1, 2, 0], open: 0, closed_loss: 14}
    window:   # in the slanting side of the bay
      between: [parlour, outside]
      position: [28.5, 1.5, 1.5]
      size: [0, 1, 1.2]
      turn: 45
      open: 0
      closed_loss: 10
      closed_lowpass: 2000
    hatch:
      between: [parlour, cellar]
      position: [27, 0, 5]
      size: [1, 0, 1.6]
      closed_loss: 9
      closed_lowpass: 500

events:
  # All round outdoors. Indoors it comes from the door and the window.
  rain:
    bus: ambience
    environmental: true
    volume: -3
    envelope: {attack: 1, release: 1}
    layers:
      - {clip: sounds/rain.wav, loop: true, pan: -0.8}
      - {clip: sounds/rain.wav, loop: true, pan: 0.8, start: 2.5}

  # Each call comes from a place of its own, round the play's position.
  # foleyctl /post birds position 24 0 -14
  birds:
    bus: ambience
    scatter: sounds/bird_*.wav
    every: [0.6, 2.5]
    radius: [3, 10]
    height: [2, 6]
    pitch: [-2, 2]
    attenuation: {min: 5}

  # Its emitter's positions are a path, and it sounds from the nearest point of that.
  stream:
    bus: ambience
    clip: sounds/stream.wav
    loop: true
    multi_position: line
    envelope: {attack: 1, release: 1}
    attenuation: {min: 2}

  # foleyctl /post radio position 21 1 5
  # Its loudness is what /hear tells a guard, and changes nothing in the mix.
  radio:
    bus: world
    clip: sounds/tense.wav
    loop: true
    volume: 3
    highpass: 300
    lowpass: 7000
    loudness: 65
    attenuation: {min: 2}

  latch: {bus: world, clip: sounds/latch.wav, pitch: [-1, 1], loudness: 55}
