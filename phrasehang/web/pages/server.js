/** The only module that touches the network. */
import { remembered } from "./core/storage.js";

const TIMEOUT_MILLISECONDS = 30_000;

/**
 * A GET, or a POST if there is a body. It rejects if the server cannot be reached.
 * @param {string} path under /api
 * @param {object} [body]
 * @returns {Promise<Response>}
 */
export function request(path, body) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MILLISECONDS);
  // Unlike a cookie, this key goes to no other port of the host's computer.
  const hostKey = remembered.get("host key");
  return fetch(`api${path}`, {
    method: body ? "POST" : "GET",
    headers: { "content-type": "application/json", ...(hostKey && { "x-host-key": hostKey }) },
    body: body && JSON.stringify(body),
    signal: timeout.signal,
  });
}
