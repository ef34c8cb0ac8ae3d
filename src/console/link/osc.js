// As much of OSC as the daemon speaks: single messages of i, f and s.

/** @typedef {string | number} Argument */
/** @typedef {{address: string, args: Argument[]}} Message */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Returns the size of a string with its terminator and padding. @param {number} length */
const padded = (length) => (length + 4) & ~3;

/** A number is a float, unless it is a whole one that a float would round.
 * @param {Argument} value */
function tagOf(value) {
  if (typeof value === "string") return "s";
  return (value | 0) === value && Math.fround(value) !== value ? "i" : "f";
}

/** @param {Argument} value */
function encodeArgument(value) {
  if (typeof value === "number") {
    const bytes = new Uint8Array(4);
    new DataView(bytes.buffer)[tagOf(value) === "i" ? "setInt32" : "setFloat32"](0, value);
    return bytes;
  }
  const text = encoder.encode(value);
  const bytes = new Uint8Array(padded(text.length));
  bytes.set(text);
  return bytes;
}

/** @param {Message} message */
export function encode({ address, args }) {
  const tags = args.map(tagOf).join("");
  const parts = [address, `,${tags}`, ...args].map(encodeArgument);
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}

/** @param {ArrayBuffer} packet @returns {Message} */
export function decode(packet) {
  const bytes = new Uint8Array(packet);
  const view = new DataView(packet);
  let at = 0;
  const readText = () => {
    const text = bytes.subarray(at, bytes.indexOf(0, at));
    at += padded(text.length);
    // Listings are thousands of short ASCII words, for which the decoder is slow to start.
    let ascii = "";
    for (const byte of text) {
      if (byte > 127) return decoder.decode(text);
      ascii += String.fromCharCode(byte);
    }
    return ascii;
  };
  const address = readText();
  const args = [...readText().slice(1)].map((tag) => {
    if (tag === "s") return readText();
    at += 4;
    return tag === "i" ? view.getInt32(at - 4) : view.getFloat32(at - 4);
  });
  return { address, args };
}

/** Returns a listing's keys and values. @param {Message} message */
export function pairsOf({ args }) {
  /** @type {Record<string, Argument>} */
  const record = {};
  for (let i = 0; i + 1 < args.length; i += 2) record[args[i]] = args[i + 1];
  return record;
}

/** Makes an address under a play into a pattern, so that it is no error if the play has just ended.
 * @param {string} play @param {string} rest */
export const ifPlaying = (play, rest) => `/play/{${play}}/${rest}`;
