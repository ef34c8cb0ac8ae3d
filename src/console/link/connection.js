// The WebSocket to the daemon, which is opened again whenever it closes.

import { decode, encode } from "./osc.js";

/** @import { Argument, Message } from "./osc.js" */
/** @typedef {{wants: RegExp, replies: Message[], resolve: (replies: Message[] | null) => void}} Question */

const RETRY_MS = { first: 250, most: 2000 };
/** A connection that is silent for this long is dead, though it may never close. */
const SILENCE_MS = 8000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #retry = RETRY_MS.first;
  #hasHeard = false;
  /** Questions are keyed by the token of the /sync that follows each.
   * @type {Map<string, Question>} */
  #questions = new Map();
  #asked = 0;
  #handlers;

  /** @param {{change: (isOpen: boolean) => void, message: (message: Message) => void}} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#open();
    setInterval(() => this.#checkAlive(), SILENCE_MS);
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** Nothing is saved up for later: an old gesture would be a surprise.
   * @param {string} address @param {Argument[]} args */
  send(address, ...args) {
    if (this.isOpen) this.#socket?.send(encode({ address, args }));
  }

  /** Sends queries, and gathers the replies at the wanted addresses. Gives null if the
   * connection is down. A query with arguments is a list that begins with its address.
   * @param {(string | [string, ...Argument[]])[]} queries @param {RegExp} wants
   * @returns {Promise<Message[] | null>} */
  ask(queries, wants) {
    if (!this.isOpen) return Promise.resolve(null);
    const token = String(++this.#asked);
    for (const query of queries) {
      if (typeof query === "string") this.send(query);
      else this.send(...query);
    }
    this.send("/sync", token);
    return new Promise((resolve) => this.#questions.set(token, { wants, replies: [], resolve }));
  }

  #open() {
    const url = new URL("..", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#retry = RETRY_MS.first;
      this.#handlers.change(true);
    };
    socket.onmessage = ({ data }) => data instanceof ArrayBuffer && this.#receive(decode(data));
    socket.onclose = () => this.#drop();
    this.#hasHeard = true;
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    for (const question of this.#questions.values()) question.resolve(null);
    this.#questions.clear();
    this.#handlers.change(false);
    setTimeout(() => this.#open(), this.#retry);
    this.#retry = Math.min(this.#retry * 2, RETRY_MS.most);
  }

  #checkAlive() {
    if (!this.#hasHeard) this.#drop();
    this.#hasHeard = false;
    this.send("/sync");
  }

  /** A reply belongs to the oldest question that wants it, as it may overtake a long listing.
   * @param {Message} message */
  #receive(message) {
    this.#hasHeard = true;
    if (message.address === "/synced") {
      const token = String(message.args[0]);
      const question = this.#questions.get(token);
      question?.resolve(question.replies);
      this.#questions.delete(token);
      return;
    }
    const asker = [...this.#questions.values()].find(({ wants }) => wants.test(message.address));
    asker?.replies.push(message);
    this.#handlers.message(message);
  }
}
