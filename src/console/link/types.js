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

/**
 * @typedef {object} SoundEvent
 * @property {string} name
 * @property {string} bus
 * @property {string | null} group
 * @property {boolean} endless
 * @property {string[]} parameters
 * @property {number[] | null} faders its volume, pitch, lowpass and highpass, if it has a sound
 */

/** @typedef {{name: string, labels: string[], readOnly: boolean}} Variable */
/** @typedef {Variable & {label: string | null}} Selector */
/** @typedef {Variable & {range: Range, held: boolean}} Parameter */
/** @typedef {{name: string, modulator: string, range: Range}} Control its name is its address */
/** @typedef {{name: string, stages: {name: string, range: Range}[]}} Mix */
/** @typedef {{name: string, plays: number, perEmitter: boolean}} Group */
/** @typedef {{name: string, events: number}} Bank */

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
 * @property {Group[]} groups
 * @property {Bank[]} banks
 * @property {Zone[]} zones
 * @property {Portal[]} portals
 */

/** @typedef {{number: number, time: number, isError: boolean, text: string}} LogEntry */
/** @typedef {{mistakes: string[], areMistakesCut: boolean, entries: LogEntry[]}} Log */

export {};
