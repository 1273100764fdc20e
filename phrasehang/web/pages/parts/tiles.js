/** A phrase as tiles, which wrap between its words. */
import { h } from "../dom.js";
import { t } from "../locale.js";

export const BLANK = "_";

/** @param {string} character */
export function isTile(character) {
  return character === BLANK || /\p{L}/u.test(character);
}

/**
 * The box for a phrase's words. Its tiles shrink until the longest word fits on a line.
 * @param {string} pattern
 * @param {(character: string, place: number) => HTMLElement} tile
 */
export function layOut(pattern, tile) {
  const words = pattern.split(" ").map((word) => [...word]);
  const longest = Math.max(...words.map((word) => word.length));
  let place = -1;
  const rows = words.map((word) => {
    place += 1;
    const cells = word.map((each) => {
      place += 1;
      return isTile(each) ? tile(each, place - 1) : h("span", { class: "mark" }, each);
    });
    return h("span", { class: "word" }, cells);
  });
  return h("div", { class: "tiles", "--longest": longest, "--count": pattern.length }, rows);
}

/**
 * @param {string} pattern
 * @param {string} language
 * @param {string} [before] the pattern as it was: what has been filled in since is marked
 * @param {string} [marking] the class for those tiles
 */
export function tiles(pattern, language, before = pattern, marking = "new") {
  const old = [...before];
  const box = layOut(pattern, (shown, place) => {
    if (shown === BLANK) return h("span", { class: "tile" });
    const kind = old[place] === BLANK ? marking : "";
    return h("span", { class: `tile filled ${kind}` }, capital(shown, language));
  });
  box.role = "img";
  box.ariaLabel = spoken(pattern);
  return box;
}

/** One letter stays one, so ß is not SS. @param {string} letter @param {string} language */
export function capital(letter, language) {
  const upper = letter.toLocaleUpperCase(language);
  return upper.length === letter.length ? upper : letter;
}

/** For a screen reader. @param {string} pattern */
export function spoken(pattern) {
  if (!pattern.includes(BLANK)) return pattern;
  const words = pattern.split(" ").map((word, number) => {
    const letters = [...word].filter(isTile).map((each) => (each === BLANK ? t("blank") : each));
    const name = t("Word {number}, length {length}", {
      number: number + 1,
      length: letters.length,
    });
    return `${name}: ${word.includes(BLANK) ? letters.join(", ") : word}`;
  });
  return words.join(". ");
}
