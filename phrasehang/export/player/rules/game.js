/** The referee. It follows `hangman/game.py` and `hangman/vocabulary.py`. */
import { BLANK_MARK, isOneLetter, LetterRules } from "./letters.js";

/**
 * @typedef {object} Vocabulary what an entry's notes and alternatives come to
 * @property {string} secret the entry without its notes
 * @property {string[]} pieces of the entry. Every second one is a note
 * @property {string} blanked the entry, with blanks wherever it spells an answer
 * @property {string[]} alternatives
 * @property {string[]} answers
 * @property {string[]} optional the folded words of the notes
 *
 * @typedef {object} Puzzle as `export/puzzles.py` compiles it
 * @property {string} phrase
 * @property {string} category
 * @property {string} clue
 * @property {string} translation
 * @property {string} letters the name of its letter rules
 * @property {number} tries
 * @property {string[]} keyboard
 * @property {Vocabulary | null} vocabulary
 *
 * @typedef {[kind: "letter" | "answer" | "clue" | "hint" | "give up", text: string]} Move
 * @typedef {"hit" | "miss" | "repeated" | "invalid" | "cannot fit"} Verdict
 */

const WORD_CHARACTER = String.raw`[\p{L}\p{N}_]`;
export const WORDS = new RegExp(`${WORD_CHARACTER}+`, "gu");
// The last kind, as in `alto/a`, is a note only after four letters. Safari 15 cannot look behind.
const NOTE = new RegExp(
  String.raw`\s*(?:\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}|/\s*[-–]${WORD_CHARACTER}+)` +
    String.raw`|[,;]\s*[¨"]?[-–¨][^\s,;/()]*|(/${WORD_CHARACTER}{1,2}(?=$|[,;]|\s[([/]))`,
  "gu",
);
export const ENDS_IN_A_STEM = new RegExp(`${WORD_CHARACTER}{4}$`, "u");

/** @param {string} text */
export function withoutItsNotes(text) {
  return text.replace(NOTE, (note, ending, place) =>
    ending && !ENDS_IN_A_STEM.test(text.slice(Math.max(place - 8, 0), place)) ? note : "",
  );
}

export class Game {
  /** @param {Puzzle} puzzle @param {Move[]} moves they are judged again */
  constructor(puzzle, moves) {
    this.puzzle = puzzle;
    this.letters = new LetterRules(puzzle.letters);
    this.secret = puzzle.vocabulary?.secret ?? puzzle.phrase;
    this.hidden = new Set(this.letters.of(this.secret));
    this.missed = "";
    /** @type {string[]} */
    this.wrongAnswers = [];
    /** The guesses that counted. @type {{text: string, isAnswer: boolean, hit: boolean}[]} */
    this.turns = [];
    this.isGivenUp = false;
    for (const [kind, text] of moves) {
      if (kind === "give up") this.isGivenUp = true;
      if (kind === "letter" && !this.over) this.playLetter(text);
      if (kind === "answer" && !this.over) this.playAnswer(text);
    }
  }

  get won() {
    const isShown = (/** @type {string} */ text) =>
      [...this.letters.of(text)].every((letter) => !this.hidden.has(letter));
    return (this.puzzle.vocabulary?.alternatives ?? [this.secret]).some(isShown);
  }

  get misses() {
    return this.turns.filter(({ hit }) => !hit).length;
  }

  get over() {
    return this.won || this.isGivenUp || this.misses === this.puzzle.tries;
  }

  get pattern() {
    return this.letters.masked(this.secret, this.hidden);
  }

  /** The pattern with any notes in their places. A note has blanks where it repeats the answer. */
  get pieces() {
    const { vocabulary, phrase } = this.puzzle;
    const masked = [...this.letters.masked(phrase, this.hidden)];
    if (!vocabulary) return [masked.join("")];
    const blanked = [...vocabulary.blanked];
    let place = -1;
    return vocabulary.pieces.map((piece, number) =>
      piece.replace(/./gsu, () => {
        place += 1;
        return number % 2 && blanked[place] !== BLANK_MARK ? blanked[place] : masked[place];
      }),
    );
  }

  /** A person's `e` stands for `œ` where the secret has no `e` of its own. @param {string} text */
  asMeant(text) {
    const { letters, secret } = this;
    const key = letters.fold(text);
    if (letters.of(secret).includes(key)) return text;
    const meant = Object.entries(letters.table.ligatures).find(
      ([ligature, second]) => key === second && letters.lower(secret).includes(ligature),
    );
    return meant?.[0] ?? text;
  }

  /** @param {string} typed @returns {Verdict} */
  playLetter(typed) {
    const text = this.letters.fold(typed);
    if (!isOneLetter(text)) return "invalid";
    if (this.guessedOn(this.pattern).has(text)) return "repeated";
    const hit = this.hidden.delete(text);
    if (!hit) this.missed += text;
    this.turns.push({ text, isAnswer: false, hit });
    return hit ? "hit" : "miss";
  }

  /** @param {string} typed @returns {Verdict} */
  playAnswer(typed) {
    const { letters, wrongAnswers } = this;
    const text = this.answerMeantBy(typed);
    if (!letters.of(text)) return "invalid";
    const hit = this.spells(text, this.secret);
    if (hit) this.hidden.clear();
    else if (wrongAnswers.some((each) => letters.of(each) === letters.of(text))) return "repeated";
    else if (this.couldBeRight(text)) wrongAnswers.push(text);
    else return "cannot fit";
    this.turns.push({ text, isAnswer: true, hit });
    return hit ? "hit" : "miss";
  }

  /** Notes need not be typed, and any one alternative stands for the secret.
   * @param {string} typed */
  answerMeantBy(typed) {
    const { vocabulary } = this.puzzle;
    if (!vocabulary || this.spells(typed, this.secret)) return typed;
    const words = withoutItsNotes(typed).split(" ").filter(Boolean);
    const bare = words.filter((w) => !vocabulary.optional.includes(this.letters.of(w))).join(" ");
    if (vocabulary.answers.some((right) => this.spells(typed, right) || this.spells(bare, right)))
      return this.secret;
    return this.letters.of(bare) ? bare : typed;
  }

  /** @param {string} answer @param {string} right */
  spells(answer, right) {
    const { letters } = this;
    return (
      letters.of(answer) === letters.of(right) ||
      letters.spelledOut(answer) === letters.spelledOut(right)
    );
  }

  /** Every spelling that can win must be able to miss too. @param {string} answer */
  couldBeRight(answer) {
    const { letters, puzzle } = this;
    const spellings = [answer, letters.spelledOut(answer)];
    const signed = (/** @type {string} */ word) =>
      word.toLowerCase() === letters.table.conjunction ? "&" : word;
    if (this.secret.includes("&")) spellings.push(answer.replace(WORDS, signed));
    const others = (puzzle.vocabulary?.alternatives ?? [])
      .map((each) => letters.masked(each, this.hidden))
      .filter((pattern) => pattern.includes(BLANK_MARK));
    return (
      spellings.some((spelling) => this.fits(spelling, this.pattern)) ||
      (!letters.isPlain && this.fitsSpelledOut(answer)) ||
      others.some((pattern) => this.fits(answer, pattern))
    );
  }

  /** @param {string} pattern */
  guessedOn(pattern) {
    return new Set(this.letters.of(pattern) + this.missed);
  }

  /** @param {string} answer @param {string} pattern */
  fits(answer, pattern) {
    const [typed, guessed] = [[...this.letters.of(answer)], this.guessedOn(pattern)];
    const shape = [...this.letters.fold(pattern)].filter((c) => c === BLANK_MARK || isOneLetter(c));
    return (
      shape.length === typed.length &&
      shape.every((shown, n) =>
        shown === BLANK_MARK ? !guessed.has(typed[n]) : shown === typed[n],
      )
    );
  }

  /** Whether it could be the secret with some letters written as two. @param {string} answer */
  fitsSpelledOut(answer) {
    const { letters, pattern } = this;
    const [text, guessed] = [letters.spelledOut(answer), this.guessedOn(pattern)];
    const pairs = Object.entries(letters.table.spellings)
      .filter(([letter]) => !guessed.has(letters.fold(letter)))
      .map(([, pair]) => pair);
    const unseen = [...pairs, ...new Set(text)].filter((way) => !guessed.has(way));
    let ends = [0];
    for (const shown of pattern) {
      const ways = shown === BLANK_MARK ? unseen : [letters.spelledOut(shown), letters.of(shown)];
      const after = (/** @type {number} */ end) =>
        ways.filter((way) => text.startsWith(way, end)).map((way) => end + way.length);
      ends = [...new Set(ends.flatMap(after))];
    }
    return ends.includes(text.length);
  }
}
