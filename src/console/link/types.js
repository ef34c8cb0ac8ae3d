// The documents under data/, which src/server/http/console/data.c makes.

/**
 * @typedef {object} Range
 * @property {"straight" | "whole" | "logarithmic" | "time" | "level"} scale
 * @property {string} unit
 * @property {number} min
 * @property {number} max
 * @property {number} initial what the project says
 */

/** @typedef {{name: string, words: string[], range: Range}} Setting */
/** @typedef {{name: string, type: string, sidechain: string | null, settings: Setting[]}} Effect */

/**
 * @typedef {object} Bus
 * @property {string} name
 * @property {string | null} parent
 * @property {Range} volume
 * @property {Range} lowpass
 * @property {Range} highpass
 * @property {Effect[]} effects
 * @property {{bus: string, range: Range}[]} sends
 */

/** @typedef {{name: string, bus: string, endless: boolean, parameters: string[]}} SoundEvent */
/** @typedef {{name: string, labels: string[], readOnly: boolean}} Selector */
/** @typedef {Selector & {range: Range, held: boolean}} Parameter */
/** @typedef {{name: string, modulator: string, range: Range}} Control its name is its address */
/** @typedef {{name: string, stages: {name: string, range: Range}[]}} Mix */

/** @typedef {number[]} Point x, y and z */
/** A polygon zone or a turned portal has an outline, and its box is then only its bounds.
 * @typedef {{low: Point, high: Point, outline?: Point[]}} Box */
/** @typedef {{name: string, isWater: boolean, boxes: Box[]}} Zone */
/** @typedef {{name: string, box: Box, between: string[], range: Range}} Portal */

/**
 * @typedef {object} Project
 * @property {string} path
 * @property {"unity" | "godot" | "unreal"} axes
 * @property {number} unitsPerMeter
 * @property {Bus[]} buses
 * @property {SoundEvent[]} events
 * @property {Parameter[]} parameters
 * @property {Selector[]} selectors
 * @property {Control[]} controls
 * @property {Mix[]} mixes
 * @property {Zone[]} zones
 * @property {Portal[]} portals
 */

/** @typedef {{number: number, time: number, isError: boolean, text: string}} LogEntry */
/** @typedef {{mistakes: string[], entries: LogEntry[]}} Log */

export {};
