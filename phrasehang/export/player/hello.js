/** Starting the pages, and what they are told before their first screen. */
/** @import {Hello} from "../../web/pages/types.js" */
import { start } from "../../web/pages/core/router.js";
import { followTheme, header } from "../../web/pages/parts/header.js";

/** Chromium now and then shows an empty storage to a file on a disk that asks for it sooner.
 * @param {Parameters<typeof start>[0]} screens */
export function startOnceLoaded(screens) {
  addEventListener("load", () => (followTheme(), start(screens, header)));
}

/** The first of `locales` that the visitor speaks, or else English.
 * @param {string} speaks @param {string[]} locales */
export function localeFor(speaks, locales) {
  const spoken = speaks.split(",").map((tag) => tag.split("-")[0]);
  return spoken.find((code) => locales.includes(code)) ?? "en";
}

/** @param {Partial<Hello>} own @returns {Partial<Hello>} */
export function helloWith(own) {
  return { isHost: false, joinUrl: null, languages: [], opponents: {}, ...own };
}
