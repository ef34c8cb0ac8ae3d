# A small house in the rain, 20 m to the right of where the listener starts.
# foleyctl play house.txt

acoustics:
  presets:
    parlour: {reverb_wet: 0.2, decay: 0.5, absorption_mid_freq: 0.3, absorption_high_freq: 0.6}
    stone: {reverb_wet: 0.5, decay: 2.2, absorption_mid_freq: 0.1, absorption_high_freq: 0.4}
  zones:   # two corners each, in metres; y is up
    parlour: {box: [[20, 0, 0], [28, 3, 6]], preset: parlour}
    cellar: {box: [[20, -3, 0], [28, 0, 6]], preset: stone}
  portals:
    # foleyctl /portal/door/open 1 0.8
    door: {between: [parlour, outside], position: [22, 1, 0], size: [1, 2, 0], open: 0, closed_loss: 14}
    window:
      between: [parlour, outside]
      position: [28, 1.5, 2]
      size: [0, 1, 1.2]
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
