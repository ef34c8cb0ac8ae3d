// Drives a car past the listener in foleyd's demo, then posts a line and prints its subtitle.
// node drive.mjs [PORT]            uses a daemon that is running
// node drive.mjs foleyd --child    starts one of its own, as a released game does
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import console from "node:console";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import process from "node:process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * A string ends with zeroes, up to a multiple of four bytes. Any number may go as a float.
 * @param {string | number} value
 */
function encode(value) {
  if (typeof value === "string") {
    const bytes = Buffer.alloc((Buffer.byteLength(value) + 4) & ~3);
    bytes.write(value);
    return bytes;
  }
  const bytes = Buffer.alloc(4);
  bytes.writeFloatBE(value);
  return bytes;
}

/**
 * Returns the address and the values. Replies hold i, f and s only, and are never bundled.
 * @param {Buffer} packet
 */
function decode(packet) {
  let at = 0;
  /** @param {string} type */
  const take = (type) => {
    const start = at;
    const end = type === "s" ? packet.indexOf(0, start) : start;
    at = (end + 4) & ~3;
    if (type === "s") return packet.toString("utf8", start, end);
    return type === "f" ? packet.readFloatBE(start) : packet.readInt32BE(start);
  };
  const address = take("s");
  return [address, ...Array.from(String(take("s")).slice(1), take)];
}

const socket = createSocket("udp4");

/**
 * @param {string} address
 * @param {(string | number)[]} values
 */
function send(address, ...values) {
  const types = values.map((value) => (typeof value === "string" ? "s" : "f")).join("");
  socket.send([address, `,${types}`, ...values].map(encode));
}

/** @param {string} cause */
function giveUp(cause) {
  console.error(`no answer from foleyd: ${cause}`);
  process.exit(1);
}

/**
 * Returns the child's port. foleyd ends when its input is closed, as it is when we exit or crash.
 * @param {string[]} command
 */
async function startChild([program, ...options]) {
  const child = spawn(program, options, { stdio: ["pipe", "pipe", "inherit"] });
  child.on("error", (error) => giveUp(error.message));
  child.on("exit", () => giveUp("it has ended"));
  // It prints "port 40123" once it can play.
  const [line] = await once(createInterface(child.stdout), "line");
  return Number(line.split(" ")[1]);
}

const words = process.argv.slice(2);
const port = Number(words[0] ?? 17770) || (await startChild(words));

let playing = 2; // the engine and the line
socket.on("error", (error) => giveUp(error.message));
socket.on("message", (packet) => {
  const reply = decode(packet);
  console.log(reply.join(" "));
  if (reply[0] === "/on/ended" && --playing === 0) process.exit(0);
});
socket.connect(port, "127.0.0.1");
await once(socket, "connect");

send("/lease", 5); // if we crash, the engine stops 5 s later
send("/subscribe", "/on/ended");
send("/subscribe", "/on/subtitle"); // play, event, text, seconds
send("/emitter/car/position", -15, 0, 3);
send("/emitter/car/post/engine");
for (let x = -15; x <= 15; x++) {
  send("/emitter/car/position", x, 0, 3);
  send("/emitter/car/param/rpm", 4000 + 100 * x);
  await sleep(50);
}
send("/emitter/car/param/rpm"); // with no value, it asks
send("/emitter/car/remove");
send("/post/vo/bark/morning");
await sleep(5000);
giveUp("timed out");
