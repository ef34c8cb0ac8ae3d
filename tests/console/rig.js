// A daemon on loopback, Chromium on its console, and another client to play the game's part.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import dgram from "node:dgram";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const BUILD = process.env.FOLEYD_BUILD;
const PATIENCE_MS = 30000;
const FIRST_PORT = 20000;
const PORT_COUNT = 5000;

export const DESKTOP = { viewport: { width: 1440, height: 860 } };
export const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true, isMobile: true };
export const PHONE = { ...TABLET, viewport: { width: 390, height: 844 } };

export function launchChromium() {
  const { chromium } = createRequire(`${BUILD}/`)("playwright-core");
  const args = ["--disable-gpu", "--disable-quic"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/** Tries an assertion until it holds. */
export async function eventually(assertion) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(30)) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

function bindUdp(host, port) {
  return dgram.createSocket(net.isIPv6(host) ? "udp6" : "udp4").bind(port, host);
}

/** Closes the socket. Any other failure means that the machine lacks this loopback. */
async function isInUse(socket) {
  const failure = await once(socket, "listening").catch((error) => error);
  await new Promise((resolve) => socket.close(resolve));
  return failure.code === "EADDRINUSE";
}

async function isFree(port) {
  for (const host of ["127.0.0.1", "::1"]) {
    if (await isInUse(bindUdp(host, port))) return false;
    if (await isInUse(net.createServer().listen(port, host))) return false;
  }
  return true;
}

/** Reserves a port until this process ends, by the rule of tests/support/ports.c. */
async function reservePort() {
  for (let i = 0; i < PORT_COUNT; i++) {
    const port = FIRST_PORT + ((process.pid + i) % PORT_COUNT);
    const reservation = bindUdp("127.0.0.1", port + PORT_COUNT).unref();
    const isHeld = await once(reservation, "listening").catch(() => false);
    if (isHeld && (await isFree(port))) return String(port);
    reservation.close();
  }
  throw new Error("no port is free");
}

export class Rig {
  /** Exceptions in the page, and what it asked of other hosts or was forbidden to do. */
  faults = [];
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), "foleyd-console-"));
  #browser;
  #daemon;
  #port;

  constructor(browser) {
    this.#browser = browser;
    fs.copyFileSync(`${BUILD}/demo/sounds/wind.wav`, `${this.#folder}/wind.wav`);
  }

  /** JSON is YAML too. */
  writeProject(project, file = "foley.yaml") {
    fs.writeFileSync(`${this.#folder}/${file}`, JSON.stringify(project, null, 1));
  }

  /** Writes click.wav, which lasts a millisecond. */
  writeClick() {
    const format = Buffer.from("100000000100010080bb00000077010002001000", "hex");
    const size = (bytes) => Buffer.from([bytes, 0, 0, 0]);
    const parts = ["RIFF", size(132), "WAVEfmt ", format, "data", size(96), Buffer.alloc(96, 32)];
    fs.writeFileSync(
      `${this.#folder}/click.wav`,
      Buffer.concat(parts.map((part) => Buffer.from(part))),
    );
  }

  readProject() {
    return fs.readFileSync(`${this.#folder}/foley.yaml`, "utf8");
  }

  async startDaemon() {
    this.#port ??= await reservePort();
    const options = ["--device", "null", "--port", this.#port];
    this.#daemon = spawn(`${BUILD}/foleyd`, [this.#folder, ...options], {
      stdio: ["ignore", "ignore", "inherit"],
      env: { ...process.env, XDG_CONFIG_HOME: this.#folder },
    });
    await eventually(() => this.#daemon.exitCode ?? this.#foleyctl("/sync"));
    assert.equal(this.#daemon.exitCode, null, "the daemon did not start");
  }

  async stopDaemon() {
    if (this.#daemon?.kill()) await once(this.#daemon, "exit");
  }

  /** Starts the daemon on the project, and returns the page once it shows it. */
  async open(project, view = "mixer", device = DESKTOP) {
    this.writeProject(project);
    await this.startDaemon();
    const page = (this.page = await this.#browser.newPage(device));
    const home = `http://127.0.0.1:${this.#port}/console/`;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("request", (sent) => sent.url().startsWith(home) || this.faults.push(sent.url()));
    page.on(
      "console",
      (line) => /Security Policy/.test(line.text()) && this.faults.push(line.text()),
    );
    await page.goto(`${home}#${view}`);
    await page.locator("#view > *").first().waitFor();
    return page;
  }

  /** Sends a message, and returns the replies as text, errors too. */
  say(...words) {
    return this.#foleyctl(...words).catch(({ stdout, stderr }) => stdout + stderr);
  }

  /** Returns the numbers that a query is answered with. */
  async numbers(address) {
    return (await this.#foleyctl(address)).trim().split(" ").slice(1).map(Number);
  }

  async close() {
    await this.page?.close();
    await this.stopDaemon();
    fs.rmSync(this.#folder, { recursive: true });
  }

  async #foleyctl(...words) {
    const all = ["--host", "127.0.0.1", "--port", this.#port, ...words.map(String)];
    return (await promisify(execFile)(`${BUILD}/foleyctl`, all)).stdout;
  }
}
