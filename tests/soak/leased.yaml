# A bank of the soak's scene, which only games that crash load. Their leases unload it.
events:
  shot: {clip: lines/0.ogg, bus: sfx, limit: {plays: 4}}
