/** It takes the place of the pages' own `server.js`, and answers their requests itself. */

/** It is given the body or the query's fields, and then the game's key if the path has one.
 * @typedef {(fields: any, key: string) => unknown} Route */

/** By method and path, as in `POST /games/KEY/moves`. @type {Record<string, Route>} */
const routes = {};

/** A route refuses by throwing an error that has a `status`. @param {Record<string, Route>} more */
export function answerWith(more) {
  Object.assign(routes, more);
}

/** @param {string} path @param {object} [body] @returns {Promise<Response>} */
export async function request(path, body) {
  const [address, query] = path.split("?");
  const key = address.match(/^\/games\/([^/]*)/)?.[1] ?? "";
  const name = `${body ? "POST" : "GET"} ${address.replace(/^\/games\/[^/]*/, "/games/KEY")}`;
  try {
    const fields = body ?? Object.fromEntries(new URLSearchParams(query));
    return new Response(JSON.stringify(await routes[name](fields, key)));
  } catch (error) {
    const { message, status } = /** @type {Error & {status?: number}} */ (error);
    if (!status) reportError(error);
    const refusal = { error: status ? message : "That did not work" };
    return new Response(JSON.stringify(refusal), { status: status ?? 500 });
  }
}
