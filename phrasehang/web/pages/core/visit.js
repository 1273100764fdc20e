/** The visitor's stay on one screen. What a screen starts here stops when they leave it. */
/** @import {Child} from "./html.js" */
import { attempt, redraw } from "./html.js";

/**
 * A screen loads its state, and returns the function that draws it.
 * It is given the parts of the address that follow its name, as in `#/name/part/part`.
 * @typedef {(...parts: string[]) => (() => Child) | Promise<() => Child>} Screen
 */

/** Thrown at a screen's work when the visitor has gone. Nobody is told of it. */
export class Left extends Error {}

let visit = new AbortController();

/** Every screen that these pages have, by its name. @type {Map<string, Screen>} */
export const screens = new Map();

/** A page leaves out the way to a screen that it lacks. @param {string} name */
export function hasScreen(name) {
  return screens.has(name);
}

export function beginVisit() {
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}

/** It is aborted when the visitor leaves the screen that is open now. */
export function visitSignal() {
  return visit.signal;
}

/** Open a screen, even the one that is open. @param {string} path such as `records` */
export function go(path) {
  if (location.hash === `#/${path}`) goInstead(path);
  else location.hash = `#/${path}`;
}

/** Open a screen in place of this one, so that Back skips this one. @param {string} path */
export function goInstead(path) {
  setAddress(path);
  dispatchEvent(new Event("hashchange"));
}

/** Change the address, and stay on this screen. @param {string} path */
export function setAddress(path) {
  history.replaceState(null, "", `#/${path}`);
}

/** @param {number} seconds @returns {Promise<void>} it rejects if the visitor has left */
export async function pause(seconds, signal = visitSignal()) {
  await new Promise((wake) => setTimeout(wake, seconds * 1000));
  if (signal.aborted) throw new Left();
}

/**
 * Do `work` again and again, and draw after it. A failure is shown, and ends the repetition.
 * @param {() => unknown} work
 */
export function repeat(work, seconds = 1) {
  const signal = visitSignal();
  attempt(async () => {
    for (;;) {
      await pause(document.hidden ? 3 * seconds : seconds, signal);
      await work();
      redraw();
    }
  });
}

/** Do `work` whenever the visitor comes back from another tab. @param {() => unknown} work */
export function onReturn(work) {
  const listener = () => document.hidden || attempt(work);
  document.addEventListener("visibilitychange", listener, { signal: visitSignal() });
}

/**
 * Listen to the keys that are not shortcuts, nor meant for a text field, a dialog or a control.
 * @param {(key: string) => boolean} hear returns whether it has used the key
 */
export function onKeys(hear) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (isShortcut(event) || (event.repeat && event.key !== "Backspace")) return;
    if (target.closest("input, textarea, select") || document.querySelector("dialog")) return;
    if (event.key === "Enter" && target.closest("button, a, summary")) return;
    if (!hear(event.key)) return;
    event.preventDefault();
    // Someone who types letters means the next Enter for the game, not for the last button.
    if (target.matches("button, a")) target.blur();
    redraw();
  };
  document.addEventListener("keydown", listener, { signal: visitSignal() });
}

/** AltGr comes as Ctrl with Alt, and a Mac's Option as Alt. Both type letters outside ASCII.
 * @param {KeyboardEvent} event */
function isShortcut(event) {
  if (event.metaKey) return true;
  if (event.getModifierState("AltGraph")) return /^[a-z]$/i.test(event.key) && event.altKey;
  if (!event.altKey) return event.ctrlKey;
  const typesLetters = event.ctrlKey || navigator.userAgent.includes("Macintosh");
  return !typesLetters || /^[ -~]+$/.test(event.key);
}
