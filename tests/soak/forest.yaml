# A bank of the soak's scene. It overrides two events, and shares one name with the bank `caves`.
acoustics:
  presets: {leaves: {reverb_wet: 0.1, decay: 0.3}}
  zones:
    glade: {box: [[10, -2, -5], [16, 3, 5]], preset: leaves}
  portals:
    path: {between: [glade, outside], position: [16, 0, 0], size: [0, 2, 2]}
    window: {between: [glade, east], position: [10, 0, 3], size: [0, 1, 1]}
events:
  bell: {clip: forest/0.ogg, preload: true, limit: {plays: 4}}
  step: {bus: sfx, random: short_*.wav, effects: {type: chorus}}
  creature: {random: forest/*, bus: sfx, limit: {plays: 4}}
  forest/air: {sequence: forest/*, loop: true}
