/** Tiles that are filled in as a crossword's are, for a puzzle whose shape the visitor gives. */
import { AS_TYPED, unseen } from "../core/controls.js";
import { h } from "../core/html.js";
import { t } from "../core/locale.js";
import { BLANK, capital, isLetter, isTile, layOut, spoken } from "./tiles.js";

const LONGEST_WORD = 30;
const UNKNOWN = " _*?.";
const PUNCTUATION = "'-,:;!&";
// The field always holds this, since a phone's keyboard reports no Backspace in an empty one.
const SENTINEL = " ";

/** @param {string} text */
const straightened = (text) => text.normalize().replace(/[’‘ʼ]/g, "'");

/** `3'1 4` is `___'_ ____`. A comma between numbers parts words, as in a crossword's clue.
 * @param {string} lengths */
function shapeOf(lengths) {
  return straightened(lengths)
    .replace(/[()]/g, "")
    .replace(/(\d),(?=\d)|\//g, "$1 ")
    .replace(/\d+/g, (count) => BLANK.repeat(Math.min(Number(count), LONGEST_WORD)))
    .trim()
    .replace(/\s+/g, " ");
}

/** @param {string} word */
const tilesOf = (word) => [...word].filter(isTile);

/** @param {string} text */
const lettersIn = (text) => [...text].filter(isLetter).length;

/**
 * For each new word, the old one whose letters it takes. Where a word has been put in or taken out,
 * those after it are paired from the end.
 * @param {string[]} words @param {string[]} old
 */
function formerWords(words, old) {
  const fits = (/** @type {number} */ n) =>
    tilesOf(words[n]).length === tilesOf(old[n] ?? "").length;
  const firstChange = words.findIndex((_, n) => !fits(n));
  const added = words.length - old.length;
  return words.map((_, n) => {
    if (added === 0 || firstChange < 0 || n < firstChange) return old[n] ?? "";
    return n - added >= firstChange ? (old[n - added] ?? "") : "";
  });
}

/** The letters of `old` in a new shape. @param {string} shape @param {string} old */
function refilled(shape, old) {
  const words = shape.split(" ");
  const filled = formerWords(words, old.split(" ")).map((former, n) => {
    const letters = tilesOf(former);
    const cells = [...words[n]].map((shown) =>
      isTile(shown) ? (letters.shift() ?? BLANK).replace(BLANK, shown) : shown,
    );
    return cells.join("");
  });
  return filled.join(" ");
}

export class Crossword {
  /** @param {string} pattern @param {() => void} onChange */
  constructor(pattern, onChange) {
    this.cells = [...pattern];
    this.onChange = onChange;
    this.lengths = "";
    /** The board as its tiles were last typed, so that a length can be half typed and lose nothing. */
    this.typed = pattern;
    /** The place of the next letter. Past the last tile it is the number of cells. */
    this.cursor = 0;
    /** The marks and spaces that the last letter stepped over, which may be typed all the same. */
    this.passed = "";
    this.isFocused = false;
    /** @type {{cells: string[], cursor: number, passed: string} | null} */
    this.beforeComposing = null;
    /** @type {HTMLInputElement | null} */
    this.field = null;
    this.describeLengths();
  }

  get pattern() {
    return this.cells.join("");
  }

  describeLengths() {
    this.lengths = this.pattern.replace(/[\p{L}_]+/gu, (run) => `${[...run].length}`);
  }

  /** After `lengths` has changed. */
  reshape() {
    this.cells = [...refilled(shapeOf(this.lengths), this.typed)];
    if (lettersIn(this.pattern) >= lettersIn(this.typed)) this.typed = this.pattern;
    this.moveTo(Math.max(0, this.cells.findIndex(isTile)));
    this.onChange();
  }

  /** @param {number} place */
  moveTo(place) {
    this.cursor = place;
    this.passed = "";
  }

  /** @param {1 | -1} step */
  move(step) {
    const { cells, cursor } = this;
    let place = cursor + step;
    while (place >= 0 && place < cells.length && !isTile(cells[place])) place += step;
    this.moveTo(place < 0 ? cursor : Math.min(place, cells.length));
    if (step > 0) this.passed = cells.slice(cursor + 1, this.cursor).join("");
  }

  /** @param {string} character */
  type(character) {
    const { cells, cursor, passed } = this;
    if (passed.includes(character)) this.passed = passed.slice(passed.indexOf(character) + 1);
    else if (PUNCTUATION.includes(character)) {
      cells.splice(cursor - passed.length, 0, character);
      this.cursor += 1;
    } else if (cursor < cells.length && (isLetter(character) || UNKNOWN.includes(character))) {
      cells[cursor] = isLetter(character) ? character : BLANK;
      this.move(1);
    }
  }

  erase() {
    const { cells, cursor } = this;
    if (isLetter(cells[cursor] ?? "")) cells[cursor] = BLANK;
    else if (cursor > 0 && PUNCTUATION.includes(cells[cursor - 1])) {
      cells.splice(cursor - 1, 1);
      this.moveTo(cursor - 1);
    } else {
      this.move(-1);
      cells[this.cursor] = BLANK;
    }
  }

  edited() {
    this.typed = this.pattern;
    this.describeLengths();
    this.onChange();
  }

  /** An input method rewrites its text as it goes, so that is typed afresh from where it began.
   * @param {{target: HTMLInputElement, isComposing?: boolean}} event */
  take({ target, isComposing }) {
    const { cells, cursor, passed } = this.beforeComposing ?? this;
    this.beforeComposing = isComposing ? { cells: [...cells], cursor, passed } : null;
    Object.assign(this, { cells: [...cells], cursor, passed });
    if (target.value === "") this.erase();
    for (const character of straightened(target.value.replace(/^ /, ""))) this.type(character);
    if (!isComposing) target.value = SENTINEL;
    this.edited();
  }

  /** @param {KeyboardEvent} event */
  hear(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowLeft") this.move(-1);
    else if (event.key === "ArrowRight") this.move(1);
    else if (event.key === "Backspace") this.erase();
    else if (event.key === "Delete" && this.cursor < this.cells.length)
      this.cells[this.cursor] = BLANK;
    else if (!["Home", "End", "ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    this.passed = "";
    this.edited();
  }

  /** @param {number} place */
  focusOn(place) {
    this.field?.blur(); // which ends what an input method was composing
    this.moveTo(place);
    this.field?.focus();
  }

  whereabouts() {
    const words = this.cells
      .slice(0, this.cursor + 1)
      .join("")
      .split(" ");
    const shown = this.cells[this.cursor] ?? "";
    return t("Word {word}, letter {number}: {letter}", {
      word: words.length,
      number: tilesOf(words[words.length - 1]).length,
      letter: shown === BLANK ? t("blank") : shown,
    });
  }

  /** @param {string} language */
  draw(language) {
    if (!this.cells.some(isTile)) return null;
    /** @param {string} shown @param {number} place */
    const tile = (shown, place) => {
      const looks = `tile ${shown === BLANK ? "" : "filled"} ${this.isFocused && place === this.cursor ? "cursor" : ""}`;
      const mousedown = (/** @type {Event} */ event) => event.preventDefault();
      const attributes = { class: looks, mousedown, click: () => this.focusOn(place) };
      return h("span", attributes, shown !== BLANK && capital(shown, language));
    };
    const field = h("input", {
      ...AS_TYPED,
      class: "unseen",
      "aria-label": t("The letters that you know"),
      drawn: (element) => (this.field = element),
      focus: ({ target }) => {
        this.isFocused = true;
        target.value = SENTINEL;
        setTimeout(() => target.setSelectionRange(99, 99)); // Tab selects a field's text
      },
      blur: () => (this.isFocused = false),
      input: (event) => this.take(event),
      compositionend: (event) => this.take(event),
      keydown: (event) => this.hear(event),
    });
    return h(
      "div",
      { class: "crossword" },
      field,
      layOut([this.pattern], tile, { role: "img", "aria-label": spoken([this.pattern]) }),
      h("p", { role: "status" }, this.isFocused && unseen(this.whereabouts())),
    );
  }
}
