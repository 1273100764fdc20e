/** The language's own keyboard on screen, and the physical one. */
import { h } from "../dom.js";
import { t } from "../locale.js";
import { capital } from "./tiles.js";

/** For `mousedown`: the pointer moves no focus, so Enter and a text box stay as they were. */
export const keepFocus = (/** @type {Event} */ event) => event.preventDefault();

/**
 * @param {string} label
 * @param {() => void} press
 * @param {Record<string, string>} [attributes]
 */
export function key(label, press, attributes = {}) {
  const usual = { type: "button", class: "key", click: press, mousedown: keepFocus };
  return h("button", { ...usual, ...attributes }, label);
}

export class Keyboard {
  /** @param {string[]} rows @param {string} language @param {(letter: string) => void} press */
  constructor(rows, language, press) {
    /** @type {Map<string, HTMLElement>} */
    this.keys = new Map();
    const lines = rows.map((row) => {
      for (const letter of row) {
        const made = key(capital(letter, language), () => press(letter), { "data-key": letter });
        this.keys.set(letter, made);
      }
      return h(
        "div",
        {},
        [...row].map((letter) => this.keys.get(letter)),
      );
    });
    const widest = Math.max(...rows.map((row) => row.length));
    const group = { class: "keyboard", role: "group", "aria-label": t("Letters") };
    this.element = h("div", { ...group, "--keys": widest }, lines);
  }

  /** A hit is underlined and a miss struck out, so colour is never the only sign.
   * @param {string} found @param {string} missed */
  mark(found, missed) {
    for (const [letter, element] of this.keys) {
      const state = found.includes(letter) ? "hit" : missed.includes(letter) ? "miss" : "";
      element.className = `key ${state}`;
      element.ariaLabel = state && `${letter}, ${state === "hit" ? t("hit") : t("miss")}`;
    }
  }
}

/**
 * Listen to the keys that are not meant for a text box, a dialog or a focused control.
 * @param {(key: string) => boolean | void} hear returns true for a key that it has used
 * @param {AbortSignal} signal
 */
export function onKeys(hear, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {Element} */ (event.target);
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // AltGr is both
    if (isShortcut || event.repeat || target.closest("input, textarea, select, dialog")) return;
    if (event.key === "Enter" && target.closest("button, a, summary")) return;
    if (!hear(event.key)) return;
    event.preventDefault();
    // Someone who types letters means the next Enter for the game, not for the last button.
    if (target instanceof HTMLButtonElement) target.blur();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** @param {string} key */
export function isLetter(key) {
  return /^\p{L}$/u.test(key);
}
