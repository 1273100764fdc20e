/** The language's own keyboard, on screen. */
/** @import {Attributes, Child} from "../core/html.js" */
import { button, icon } from "../core/controls.js";
import { h } from "../core/html.js";
import { t } from "../core/locale.js";
import { ICONS } from "./icons.js";
import { capital } from "./tiles.js";

/**
 * A button that a pointer does not focus, so that Enter still means what it did.
 * @param {Child} label @param {() => unknown} press @param {Attributes} [attributes]
 */
export function key(label, press, attributes = {}) {
  const mousedown = (/** @type {Event} */ event) => event.preventDefault();
  return button(label, press, { mousedown, ...attributes });
}

/** @param {() => unknown} erase */
export function eraseKey(erase) {
  return key(icon(ICONS.erase), erase, { key: "erase", "aria-label": t("Erase") });
}

/** Tab stops on one key, and the arrows reach the others. @param {KeyboardEvent} event */
function moveFocus(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  const keys = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
  const row = from.parentElement;
  const column = [...(row?.children ?? [])].indexOf(from);
  const inRow = (/** @type {Element | null | undefined} */ other) =>
    other?.children[column] ?? other?.lastElementChild;
  const at = keys.findIndex((each) => each === from);
  const to = {
    ArrowLeft: keys[at - 1],
    ArrowRight: keys[at + 1],
    ArrowUp: inRow(row?.previousElementSibling),
    ArrowDown: inRow(row?.nextElementSibling),
  }[event.key];
  if (!(to instanceof HTMLElement)) return;
  event.preventDefault();
  event.stopPropagation();
  to.focus();
}

/**
 * A hit is underlined and a miss struck out, so colour is never the only sign.
 * @param {readonly string[]} rows @param {string} language
 * @param {(letter: string) => void} press
 * @param {(letter: string) => "hit" | "miss" | "sent" | "tried" | ""} [stateOf]
 */
export function keyboard(rows, language, press, stateOf = () => "") {
  const lines = rows.map((row, number) => {
    const keys = [...row].map((letter, column) => {
      const state = stateOf(letter);
      const said = state === "hit" ? t("hit") : state === "miss" && t("miss");
      return key(capital(letter, language), () => press(letter), {
        class: `key ${state}`,
        tabindex: number + column > 0 && -1,
        "data-key": letter,
        "aria-label": said ? `${letter}, ${said}` : null,
      });
    });
    return h("div", {}, keys);
  });
  const widest = Math.max(...rows.map((row) => [...row].length));
  const group = {
    role: "toolbar",
    "aria-label": t("Letters"),
    translate: "no",
    keydown: moveFocus,
  };
  return h("div", { class: "keyboard", "--keys": widest, "--rows": rows.length, ...group }, lines);
}
