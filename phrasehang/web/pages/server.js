/** Asking the server, which is the referee. */

/** The server's own answer that it will not do something. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * A GET, or a POST if there is a body.
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function ask(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  const response = await fetch(`/api${path}`, {
    ...(body && { ...post, body: JSON.stringify(body) }),
    signal: AbortSignal.timeout(30_000),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/** @param {number} seconds @returns {Promise<void>} */
export function sleep(seconds) {
  return new Promise((wake) => setTimeout(wake, seconds * 1000));
}

/**
 * Ask again for as long as the server is away, or its solver is getting ready.
 * @template T
 * @param {() => Promise<T>} question
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} whileWaiting
 * @returns {Promise<T>}
 */
export async function persist(question, signal, whileWaiting) {
  for (;;) {
    try {
      return await question();
    } catch (error) {
      if (error instanceof Refusal && ![429, 503].includes(error.status)) throw error;
      whileWaiting(error);
    }
    await sleep(1);
    signal.throwIfAborted();
  }
}
