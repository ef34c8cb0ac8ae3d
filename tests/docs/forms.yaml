# Unusual ways to write a project, which the loader and the JSON Schema must both take.
format: "1"
include:
settings: {quality: Fast, seed: 18446744073709551615, voices: }
parameters:
  plain:
  gear: {labels: [1, on, null], initial: on, hold: "Yes"}
  far: {type: DISTANCE, max: 2 km, seek: {down: 3}}
selectors:
  mood: {labels: [calm, fight]}
  one: {labels: only}
  range: {parameter: far, ranges: {near: 0, away: 30 m}, hysteresis: 50cm}
buses:
  master: {limiter: "off"}
  quiet: &quiet {volume: -.inf, lowpass: 2.5KHZ, sends: , effects: []}
  quieter:
    <<: *quiet
    highpass: 1e2
    effects: {type: Reverb, dry: -200, wet: "−3 dB", modulate: {decay: amount}}
modulation:
  kinds: {share: {type: scaled, max: 100 %, unit: "%"}}
  controls: {amount: {kind: share}}
  mixes: {half: {stages: {amount: 50 %}}}
  generators: {sway: {type: LFO, shape: Square, loop: "no"}}
acoustics:
  settings: {muffle_rungs_hz: 1 kHz}
  zones: {hall: {boxes: [[0, 0, 0], [9 m, 3 m, 9 m]]}}
groups: {speech: {when_full: queue, expire: Never}}
classes:
  stinger: {tempo: 90 bpm, sync: score, quantize: bar, cooldown: 1 bar, stream: AUTO}
events:
  1: {clip: a.wav, attenuation: , mix: , priority: "7", loop: 2, modulate: {volume: disable}}
  clear: {actions: {select: mood, label: null}}
  point: {clip: a.wav, curves: {parameter: plain, volume: [0, -3 dB], pan: {x: 0, y: 1}}}
  flock: {scatter: {clip: a.wav, weight: 2}, every: [1 beat, 2 bars], tempo: [120]}
  score:
    selector: mood
    switch:
      calm: {clip: a.wav, loop: true, tempo: {bpm: 120, bars: 8, offset: 0.5 beat}}
      fight:
        tempo: [{bpm: 120, beats: 4}, {bar: 9, bpm: 170}, {bar: 17, beats: 3}]
        timeline: {clip: a.wav, at: 1 bar, length: 2 Bars}
        markers: {chorus: 2 bars}
        jumps: {at: 3 bars, target: 1 bar}
    transitions:
      - {from: any, to: [fight], at: bar, enter: {marker: chorus}, via: a.wav}
      - {from: fight, at: {marker: [chorus]}, enter: resume, fade: 1 bar}
