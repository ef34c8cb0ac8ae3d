# A bank of the soak's scene, which is loaded at the start.
acoustics:
  zones:
    cave: {box: [[-16, -2, -5], [-10, 3, 5]], preset: stone}
  portals:
    mouth: {between: [cave, west], position: [-10, 0, 0], size: [0, 2, 2]}
events:
  bell: {layers: [caves/0.ogg, caves/1.opus], limit: {plays: 4}}
  creature: {sequence: caves/*, step: true, preload: false, limit: {plays: 4}}
  caves/air: {clip: track.flac, loop: true, loop_points: [100000, 300000], environmental: true}
