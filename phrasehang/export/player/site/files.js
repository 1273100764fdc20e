/** The site's data. Each file is a script, since a page on a disk may fetch nothing. */
import { Refusal } from "../../../web/pages/core/connection.js";
import { exported } from "../bytes.js";

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/** @param {string} name */
function fetched(name) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `data/${name}.js` });
    script.onload = () => resolve(script.dataset.value);
    script.onerror = () => {
      loaded.delete(name);
      reject(new Refusal("No connection. Trying again…", 503));
    };
    document.head.append(script);
  });
}

/** @param {string} name @returns {Promise<any>} */
export async function siteFile(name) {
  if (!loaded.has(name)) loaded.set(name, fetched(name).then(exported));
  return loaded.get(name);
}

/** Have the browser keep every file, so that the site works offline. */
export function keepOffline() {
  // Plain HTTP has no service workers, and a private window may refuse one.
  navigator.serviceWorker?.register("worker.js").catch(() => {});
}
