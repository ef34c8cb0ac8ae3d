# A project for the sounds of a real game. With Debian's minetest-data installed, in this folder:
#
#     foleyd . &
#     foleyctl play walk.txt
#
# The game sets `material` on whoever acts, and posts what happened. A block is one metre.
include: sounds.yaml

parameters:
  flames: {max: 20, initial: 1, seek: 5}   # burning blocks near the emitter
  speed: {type: speed_absolute, max: 10}
selectors:
  material:
    labels: [dirt, grass, gravel, sand, snow, ice, stone, wood, glass, metal, water]
    label: grass

buses:
  world: {modulate: {volume: shock, lowpass: deafness}}
  ambience: {parent: world, voices: 12}

attenuations:
  near: {min: 2, max: 32, lowpass: [[2, 20000], [32, 4000]]}
  far: {min: 12, max: 128, lowpass: [[12, 20000], [128, 1000]]}

classes:
  action: {bus: world, attenuation: near, pitch: [-0.7, 0.7], limit: {per_emitter: 3}}
  place: {bus: ambience, attenuation: near, priority: low, limit: {per_emitter: 1, steal: none}}

modulation:
  controls:
    shock: {kind: volume}
    deafness: {kind: lowpass}
  mixes:
    stunned: {stages: {shock: -6, deafness: 500}, attack: 0.05, release: 3}

events:
  step:
    class: action
    volume: -3
    cooldown: 0.15
    selector: material
    switch:
      dirt: {sound: step_dirt}
      grass: {sound: step_grass}
      gravel: {sound: step_gravel}
      sand: {sound: step_sand, volume: -6}
      snow: {sound: step_snow}
      ice: {sound: step_ice}
      stone: {sound: step_hard}
      wood: {sound: step_wood}
      glass: {sound: step_glass}
      metal: {sound: step_metal}
      water: {sound: step_water}

  block/dig:
    class: action
    volume: -6
    selector: material
    default: {sound: dig_crumbly}
    switch:
      gravel: {sound: dig_gravel}
      ice: {sound: dig_ice}
      stone: {sound: dig_cracky}
      glass: {sound: dig_cracky}
      wood: {sound: dig_choppy}
      metal: {sound: dig_metal}
  block/break:
    class: action
    volume: -6
    selector: material
    default: {sound: dug}
    switch:
      gravel: {sound: dug_gravel}
      ice: {sound: dug_ice}
      glass: {sound: dug_glass}
      metal: {sound: dug_metal}
  block/place:
    class: action
    volume: -3
    selector: material
    default: {sound: place}
    switch: {stone: {sound: place_hard}, metal: {sound: place_metal}}

  door/open:
    class: action
    volume: -10
    selector: material
    default: {sound: open_wood}
    switch: {glass: {sound: open_glass}, metal: {sound: open_metal}}
  door/close:
    class: action
    volume: -10
    selector: material
    default: {sound: close_wood}
    switch: {glass: {sound: close_glass}, metal: {sound: close_metal}}

  hurt: {sound: hurt, volume: -6, spatial: false, priority: critical, cooldown: 0.3}

  # It rattles faster and louder with the velocity that the game sends.
  cart:
    class: place
    sound: cart
    loop: true
    envelope: {release: 0.3}
    curves: {parameter: speed, volume: [[0, -96], [0.5, -15], [8, 0]], pitch: [[0, -5], [10, 2]]}

  # Give its emitter `positions` along the bank: it is heard from the nearest.
  river: {class: place, sound: water, loop: true, envelope: {attack: 1, release: 1}}

  fire:
    class: place
    volume: -3
    envelope: {attack: 0.5, release: 1}
    parameter: flames
    follow_pitch: false
    loop: true
    blend: [{sound: fire_small, root: 1}, {sound: fire_large, root: 12}]

  tnt/ignite:
    class: action
    sound: ignite
    volume: -6
    actions: {post: tnt/explode, delay: 4}
  # It goes straight to the master, so that it deafens the listener to everything but itself.
  tnt/explode:
    sound: explode
    volume: -8
    attenuation: far
    priority: high
    actions: [{activate: stunned}, {deactivate: stunned, delay: 1}]
