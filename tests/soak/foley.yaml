# The scene that scripts/soak plays. soak.py makes the sounds and lines.yaml, and keeps rewriting
# tuning.yaml and impulse.wav. The sounds take several times the budget, so clips are dropped all
# the time.
include: [tuning.yaml, lines.yaml]
settings: {voices: {real: 64, virtual: 512}, memory: 16}
banks:
  forest: forest.yaml
  caves: {include: caves.yaml, loaded: true}
  leased: leased.yaml
parameters:
  rpm: {max: 8000, seek: 4000}
  far: {type: distance}
selectors:
  floor: {labels: [dirt, wood], label: dirt}
  language: {labels: [en, de], label: en, fallback: en}
  mood: {labels: [calm, fight, won], label: calm}
subtitles: <language>.yaml
groups:
  speech: {when_full: queue, gap: 0.1, expire: 4}
buses:
  hall: {effects: [{type: reverb}, {type: delay, feedback: 0.3}]}
  sfx: {effects: [{type: eq, gain: 3}, {type: compressor}], sends: {hall: -12}}
  music: {modulate: {volume: [duck, ear]}}
  voice: {effects: {type: convolution, impulse: impulse.wav}}
modulation:
  controls: {duck: {kind: volume}, dull: {kind: lowpass}}
  mixes:
    talk: {stages: {duck: -12, dull: 2000}, duration: 2}
    cave: {stages: {dull: 900}}
  patches: {kept: {kind: volume, inputs: {control: duck, hold: true}}}
  generators:
    wave: {type: lfo, frequency: 0.7, amplitude: 0.02}
    ear: {type: follower, bus: sfx, invert: true}
acoustics:
  presets: {stone: {reverb_wet: 0.3, decay: 2}, wood: {reverb_wet: 0.1, impulse: impulse.wav}}
  zones:
    west: {box: [[-10, -2, -5], [0, 3, 5]], preset: stone}
    east: {floor: [[0, -5], [6, -5], [10, -2], [10, 5], [0, 5]], height: [-2, 3], preset: wood}
  portals:
    door: {between: [west, east], position: [0, 0, 0], size: [0, 2, 1]}
    gate: {between: [east, outside], position: [10, 0, 0], size: [0, 2, 2]}
events:
  step:
    bus: sfx
    pitch: [-2, 2]
    selector: floor
    switch: {dirt: {random: short_*.wav}, wood: {sequence: short_*.wav}}
  shot:
    clip: short_1.wav
    bus: sfx
    effects: {type: bitcrusher}
    limit: {plays: 4, steal: quietest}
    actions: [{post: step, delay: 0.2}]
  speech: {clip: long_1.wav, stream: true, start: 26, mix: talk, cooldown: 3}
  engine:
    bus: sfx
    parameter: rpm
    loop: true
    envelope: {attack: 0.2, release: 0.5}
    modulate: {pitch: wave, lowpass: dull, volume: kept}
    curves: [{parameter: far, highpass: [[0, 20], [40, 400]]}]
    blend: [{clip: short_1.wav, root: 1000}, {clip: short_2.wav, root: 5000}]
  rain: {clip: long_2.wav, loop: true, environmental: true}
  score:
    bus: music
    tempo: 120
    quantize: beat
    markers: {verse: 2}
    loops: [{from: 2, to: 28}]
    jumps: [{from: 8, to: 28, target: verse, when: {floor: wood}, quantize: bar, fade: 0.2}]
    timeline: [{clip: long_1.wav}]
  suite:
    bus: music
    selector: mood
    switch:
      calm: {clip: track.ogg, loop: true, tempo: {bpm: 240, bars: 20, offset: 0.2}}
      fight: {random: lines/2?.*, loop: true, tempo: {bpm: 180, beats: 3, bars: 1, offset: 0.1}}
      won:
        tempo: [{bpm: 200}, {bar: 3, bpm: 300}]
        timeline: [{clip: track.opus}]
        markers: {out: 1 bar}
        loops: {from: 0, to: 4 bars}
    transitions:
      - {to: fight, at: bar, via: {clip: bridge.wav, tempo: {bpm: 240, beats: 2, bars: 1}}}
      - {from: won, at: {marker: out}, enter: resume, fade: 1 beat}
      - {from: fight, at: end, enter: resume}
      - {at: beat, enter: same, fade: 0.3}
  stinger: {clip: short_2.wav, bus: music, quantize: beat, sync: suite}
  flock:
    scatter: short_*.wav
    every: [0.2, 0.6]
    radius: [5, 40]
    attenuation: {travel: true}
  radio: {bus: music, random: track.*, priority: high, limit: {plays: 4, steal: oldest}}
  talk: {sequence: lines/1?.*, order: ping_pong, loop: true, priority: high}
  vo/*: {clip: <language>/*, bus: voice, group: speech, virtualize: false, mix: talk}
