/** Asking the server, which is the referee, and carrying on when it has been away. */
import { request } from "../server.js";
import { redraw } from "./html.js";
import { hello, t } from "./locale.js";
import { remembered } from "./storage.js";
import { Left, pause, visitSignal } from "./visit.js";

// With these the server says that nothing has changed, and that the request can be sent again.
const TRY_AGAIN = [429, 503];
const NEEDS_HELLO = 401;

/** The server's own answer that it will not do something. `message` is in English. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

class Unreachable extends Error {}

/** Why each request that is being sent again has had to wait. @type {Map<object, Error>} */
const waiting = new Map();

/** What the visitor is waiting for, or nothing. */
export function delayInWords() {
  const [error] = waiting.values();
  if (!error) return "";
  return error instanceof Refusal ? t(error.message) : t("No connection. Trying again…");
}

/** @param {unknown} error */
export function inWords(error) {
  if (error instanceof Refusal) return t(error.message);
  if (error instanceof Unreachable) return t("The server is not answering.");
  reportError(error);
  return t("That did not work");
}

/** @param {string} path @param {object | undefined} body @returns {Promise<Blob>} */
async function exchange(path, body) {
  let response, content, refusal;
  try {
    response = await request(path, body);
    content = await response.blob();
    // A reply that is not ours, such as a proxy's error page, fails here too.
    refusal = response.ok ? "" : JSON.parse(await content.text()).error;
  } catch {
    throw new Unreachable();
  }
  if (!response.ok) throw new Refusal(refusal, response.status);
  return content;
}

/** @param {string} path @param {object | undefined} body */
async function exchangeAsGuest(path, body) {
  try {
    return await exchange(path, body);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === NEEDS_HELLO)) throw error;
    await exchange("/hello", undefined); // for a new cookie
    return exchange(path, body);
  }
}

/**
 * @template T
 * @param {() => Promise<T>} send
 * @param {boolean} canRepeat whether it may go again when nobody knows if it arrived
 */
async function persist(send, canRepeat) {
  const signal = visitSignal();
  try {
    for (;;) {
      try {
        const answer = await send();
        if (!signal.aborted) return answer;
      } catch (error) {
        const passes = error instanceof Refusal ? TRY_AGAIN.includes(error.status) : canRepeat;
        if (!passes && !signal.aborted) throw error;
        waiting.set(send, /** @type {Error} */ (error));
      }
      if (signal.aborted) throw new Left();
      redraw();
      await pause(1, signal);
    }
  } finally {
    waiting.delete(send);
    setTimeout(redraw); // after the caller has taken the answer into its state
  }
}

/** @param {string} path @param {object | undefined} body @param {boolean} canRepeat */
function askForJson(path, body, canRepeat) {
  return persist(
    async () => JSON.parse(await (await exchangeAsGuest(path, body)).text()),
    canRepeat,
  );
}

/**
 * A GET, or a POST if there is a body. It is sent again until the server answers or the visitor
 * leaves the screen. It rejects with a `Refusal`.
 * @template T
 * @param {string} path under /api @param {object} [body]
 * @returns {Promise<T>}
 */
export function ask(path, body) {
  return askForJson(path, body, true);
}

/**
 * As `ask`, for a request that must not take effect twice. A lost connection is a failure.
 * @template T
 * @param {string} path @param {object} [body]
 * @returns {Promise<T>}
 */
export function askOnce(path, body) {
  return askForJson(path, body, false);
}

/** @param {string} path @param {object} [body] */
export function askForFile(path, body) {
  return persist(() => exchangeAsGuest(path, body), false);
}

/** Learn who the visitor is, and fetch the pages' texts in their language. */
export async function greet() {
  const speaks = [remembered.get("locale"), ...navigator.languages].join();
  Object.assign(hello, await ask(`/hello?speaks=${encodeURIComponent(speaks)}`));
}

/** For a screen that is the host's alone. */
export function requireHost() {
  if (!hello.isHost) throw new Refusal("Only the host can do that.", 403);
}
