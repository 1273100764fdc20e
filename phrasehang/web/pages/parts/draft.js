/** A whole answer, as it is typed into a board's blank tiles. */
/** @import {View} from "../types.js" */
import { BLANK, isLetter, withoutNotes } from "./tiles.js";

/** The key that reveals a letter: its own if it has one, and else that of its base letter.
 * @param {string} letter @param {Pick<View, "keyboard" | "language">} view */
export function keyOf(letter, { keyboard, language }) {
  const small = letter.toLocaleLowerCase(language);
  const [base, ...marks] = small.normalize("NFD");
  const sharing = { ß: "s", ς: "σ", œ: "o", æ: "a" }[small] ?? base;
  const candidates = [small, ...marks.map((mark) => (base + mark).normalize()), sharing];
  return candidates.find((key) => keyboard.join("").includes(key)) ?? small;
}

export class Draft {
  /** @param {() => View} view */
  constructor(view) {
    this.view = view;
    /** By their places in the phrase. @type {Map<number, string>} */
    this.letters = new Map();
    /** The place of the next letter. Past the last blank it is Infinity. */
    this.cursor = Infinity;
    this.wasSent = false;
  }

  get characters() {
    return [...withoutNotes(this.view().pieces)];
  }

  get blanks() {
    return this.characters.flatMap((shown, place) => (shown === BLANK ? [place] : []));
  }

  /** With a blank for each tile that is still empty. */
  get text() {
    const filled = this.characters.map((shown, place) =>
      shown === BLANK ? (this.letters.get(place) ?? BLANK) : shown,
    );
    return filled.join("").replace(/ +/g, " ").trim();
  }

  get firstEmpty() {
    return this.blanks.find((place) => !this.letters.has(place));
  }

  /**
   * No blank can hold a letter that has been found, so such letters are passed over. A player can
   * then type either the whole phrase or only what it lacks.
   * @param {string} text
   */
  type(text) {
    for (const letter of [...text.normalize()].filter(isLetter)) {
      if (this.view().found.includes(keyOf(letter, this.view()))) continue;
      if (this.wasSent && this.cursor === Infinity) this.clear(); // they are starting again
      if (this.cursor !== Infinity) this.letters.set(this.cursor, letter);
      this.wasSent = false;
      this.move(1);
    }
  }

  clear() {
    this.letters.clear();
    this.cursor = this.blanks[0];
  }

  erase() {
    if (!this.letters.has(this.cursor)) this.move(-1);
    this.letters.delete(this.cursor);
  }

  /** @param {1 | -1} step */
  move(step) {
    const { blanks, cursor } = this;
    if (step > 0) this.cursor = blanks.find((place) => place > cursor) ?? Infinity;
    else this.cursor = blanks.filter((place) => place < cursor).at(-1) ?? cursor;
  }
}
