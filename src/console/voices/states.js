// What each of a voice's states means.

/** @type {Record<string, string>} */
export const REASONS = {
  real: "It is being mixed.",
  stopping: "It was virtual already, and is now fading out.",
  bus_paused: "Its bus, or one above it, is paused.",
  emitter_paused: "Its emitter is paused.",
  paused: "Its play is paused.",
  held: "A client holds it virtual.",
  past_max_distance: "It is further away than its attenuation's max.",
  unheard: "It loses too much to distance and portals.",
  silent_layer: "Its blend gives this layer no weight.",
  silent: "Its level is −96 dB or less.",
  loading: "Its play is waiting for its audio to be read.",
  queued: "Its play is waiting for a place in its group.",
  starved: "It was joined midway, or is a stream, and is waiting for the disk.",
  muted: "Its bus, or one above it, is muted.",
  soloed_out: "Another bus is soloed.",
  over_cap: "More important plays have taken the real voices.",
  waiting: "It has no voice at the moment.",
};

/** @param {string} state */
export const spoken = (state) => state.replaceAll("_", " ");
