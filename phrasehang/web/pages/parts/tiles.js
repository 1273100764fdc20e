/** A phrase as tiles, which wrap between its words and shrink until they fit. */
/** @import {Attributes, Child} from "../core/html.js" */
import { h } from "../core/html.js";
import { t, tn } from "../core/locale.js";

export const BLANK = "_";
const SMALLEST_TILE = 19; // pixels
const SHARE_OF_WINDOW = 0.24; // the height that a board may take, unless its place stretches

/** @param {string} character */
export function isLetter(character) {
  return /^[\p{Lu}\p{Ll}\p{Lt}\p{Lo}]$/u.test(character) && !"ªº".includes(character);
}

/** @param {string} character */
export function isTile(character) {
  return character === BLANK || isLetter(character);
}

/** One letter stays one, so ß is not SS. @param {string} letter @param {string} language */
export function capital(letter, language) {
  const upper = letter.toLocaleUpperCase(language);
  return upper.length === letter.length ? upper : letter;
}

/** The pieces without their notes. @param {readonly string[]} pieces */
export function withoutNotes(pieces) {
  return pieces.filter((_, number) => number % 2 === 0).join("");
}

/** @type {WeakMap<Element, string>} */
const fittedTo = new WeakMap();

/** Choose the largest tiles, up to the style's `--largest`, that break no word and fit the height.
 * @param {HTMLElement} box */
function fit(box) {
  const board = /** @type {HTMLElement} */ (box.firstElementChild);
  const style = getComputedStyle(box);
  const circumstances = () =>
    [box.clientWidth, box.clientHeight, innerHeight, style.flexGrow, box.dataset.shape].join();
  if (fittedTo.get(box) === circumstances()) return;
  const resize = (/** @type {number} */ size) => board.style.setProperty("--tile", `${size}px`);
  resize(SMALLEST_TILE);
  const height = Number(style.flexGrow) ? box.clientHeight : innerHeight * SHARE_OF_WINDOW;
  const words = [...board.querySelectorAll(".word")];
  let size = Number(style.getPropertyValue("--largest"));
  for (; size > SMALLEST_TILE; size -= Math.ceil(size / 20)) {
    resize(size);
    if (board.offsetHeight <= height && words.every((word) => word.clientHeight < 2 * size)) break;
  }
  resize(Math.max(size, SMALLEST_TILE));
  fittedTo.set(box, circumstances());
}

/**
 * @param {readonly string[]} pieces the phrase; every second piece is a note, which is set small
 * @param {(character: string, place: number) => Child} tile `place` counts the characters that are
 *   not in notes
 * @param {Attributes} [attributes]
 */
export function layOut(pieces, tile, attributes = {}) {
  let place = -1;
  const parts = pieces.map((piece, number) => {
    if (number % 2) return h("span", { class: "note", dir: "auto" }, piece);
    return piece.split(" ").map((word, order) => {
      if (order > 0) place += 1;
      const cells = [...word].map((character) => {
        place += 1;
        return isTile(character) ? tile(character, place) : h("span", { class: "mark" }, character);
      });
      return word && h("span", { class: "word" }, cells);
    });
  });
  const shape = pieces.join("").replace(/\p{L}/gu, BLANK);
  return h(
    "div",
    { class: "phrase", "data-shape": shape, drawn: fit },
    h("div", { class: "tiles", translate: "no", ...attributes }, parts),
  );
}

/** Tiles that only show. @param {readonly string[]} pieces @param {string} language */
export function tiles(pieces, language) {
  const tile = (/** @type {string} */ shown) =>
    shown === BLANK
      ? h("span", { class: "tile" })
      : h("span", { class: "tile filled" }, capital(shown, language));
  return layOut(pieces, tile, { role: "img", "aria-label": spoken(pieces) });
}

/** For a screen reader. @param {readonly string[]} pieces */
export function spoken(pieces) {
  if (!pieces.join("").includes(BLANK)) return pieces.join("");
  const words = withoutNotes(pieces).split(" ").filter(Boolean);
  const spelled = words.map((word, index) => {
    if (!word.includes(BLANK)) return word;
    const letters = [...word].filter(isTile).map((each) => (each === BLANK ? t("blank") : each));
    const name = tn(
      "Word {number}, {count} letter",
      "Word {number}, {count} letters",
      letters.length,
      {
        number: index + 1,
      },
    );
    return /\p{L}/u.test(word) ? `${name}: ${letters.join(", ")}` : name;
  });
  return [...spelled, ...pieces.filter((_, number) => number % 2)].join(". ");
}
