# Where Debian's minetest-data package puts the files. They keep their own licences.
sounds:
  step_dirt: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_dirt_footstep.*.ogg}
  step_grass: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_grass_footstep.*.ogg}
  step_gravel: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_gravel_footstep.*.ogg}
  step_hard: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_hard_footstep.*.ogg}
  step_ice: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_ice_footstep.*.ogg}
  step_metal: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_metal_footstep.*.ogg}
  step_sand: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_sand_footstep.*.ogg}
  step_snow: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_snow_footstep.*.ogg}
  step_water: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_water_footstep.*.ogg}
  step_wood: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_wood_footstep.*.ogg}
  step_glass: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_glass_footstep.ogg

  dig_choppy: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_dig_choppy.*.ogg}
  dig_cracky: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_dig_cracky.*.ogg}
  dig_crumbly: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_dig_crumbly.ogg
  dig_gravel: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_gravel_dig.*.ogg}
  dig_ice: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_ice_dig.*.ogg}
  dig_metal: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_dig_metal.ogg
  dug: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_dug_node.*.ogg}
  dug_glass: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_break_glass.*.ogg}
  dug_gravel: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_gravel_dug.*.ogg}
  dug_ice: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_ice_dug.ogg
  dug_metal: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_dug_metal.*.ogg}
  place: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_place_node.*.ogg}
  place_hard: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_place_node_hard.*.ogg}
  place_metal: {random: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_place_node_metal.*.ogg}

  open_wood: /usr/share/games/minetest/games/minetest_game/mods/doors/sounds/doors_door_open.ogg
  close_wood: /usr/share/games/minetest/games/minetest_game/mods/doors/sounds/doors_door_close.ogg
  open_glass: /usr/share/games/minetest/games/minetest_game/mods/doors/sounds/doors_glass_door_open.ogg
  close_glass: /usr/share/games/minetest/games/minetest_game/mods/doors/sounds/doors_glass_door_close.ogg
  open_metal: /usr/share/games/minetest/games/minetest_game/mods/doors/sounds/doors_steel_door_open.ogg
  close_metal: /usr/share/games/minetest/games/minetest_game/mods/doors/sounds/doors_steel_door_close.ogg

  hurt: /usr/share/games/minetest/games/minetest_game/mods/default/sounds/player_damage.ogg
  cart: {random: /usr/share/games/minetest/games/minetest_game/mods/carts/sounds/carts_cart_moving.*.ogg}
  water: {random: /usr/share/games/minetest/games/minetest_game/mods/env_sounds/sounds/env_sounds_water.*.ogg}
  fire_small: /usr/share/games/minetest/games/minetest_game/mods/fire/sounds/fire_small.ogg
  fire_large: /usr/share/games/minetest/games/minetest_game/mods/fire/sounds/fire_large.ogg
  ignite: /usr/share/games/minetest/games/minetest_game/mods/tnt/sounds/tnt_ignite.ogg
  explode: /usr/share/games/minetest/games/minetest_game/mods/tnt/sounds/tnt_explode.ogg
