/** The codes that carry a puzzle to a friend. It follows `play/codes.py`, and shares its format. */
/** @import {Move} from "../rules/game.js" */
/** @import {Transcript} from "../rules/round.js" */
import { Refusal } from "../../../web/pages/core/connection.js";
import { BASE32, base32Of, binary, checksum, sealed, unsealed } from "../bytes.js";
import { withoutAnswer } from "../rules/clues.js";
import {
  BLANK_MARK,
  hasLetterRules,
  isOneLetter,
  lengthOf,
  LetterRules,
  PLAIN,
  tidy,
  visibleName,
} from "../rules/letters.js";
import { marksOf, movesMarked } from "../rules/marks.js";
import { clueIsNext, replayed } from "../rules/round.js";

const PREFIX = "ph1";
const START = /(?:^|[^a-z0-9])ph([1-9])(?![0189])/;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;
const REPLY = "<";
const [MOST_BYTES, MOST_MOVES, MOST_TRIES, PERSON_TRIES] = [32 * 1024, 384, 64, 6];
const [PHRASE_CHARACTERS, WORD_LETTERS, NAME_CHARACTERS] = [2000, 64, 40];

/** @param {string} text @param {number} characters */
function cutTo(text, characters) {
  return [...text].slice(0, characters).join("");
}

/** @param {string} phrase @param {...string} shown */
function isPlayable(phrase, ...shown) {
  const words = phrase.replace(/\p{M}/gu, "").split(/[^\p{L}'’·]/u);
  return (
    [...phrase].some(isOneLetter) &&
    !phrase.includes(BLANK_MARK) &&
    words.every((word) => lengthOf(word) <= WORD_LETTERS) &&
    [phrase, ...shown].every((text) => lengthOf(text) <= PHRASE_CHARACTERS)
  );
}

/** @param {string[]} fields */
function codeOf(fields) {
  const text = fields.map(tidy).join("\n");
  if (new TextEncoder().encode(text).length > MOST_BYTES)
    throw new Refusal("The phrase or the clue in that code is too long.", 413);
  const bits = sealed(text).map((byte) => binary(byte, 8));
  return PREFIX + base32Of(bits.join(""));
}

/** @param {string} letters @param {number} tries @param {string} name */
function termsOf(letters, tries, name) {
  return [letters === PLAIN ? "" : letters, `${tries}`, cutTo(visibleName(name), NAME_CHARACTERS)];
}

/** @param {{phrase: string, clue: string, name: string, language: string}} typed */
export function newDare({ phrase, clue, name, language }) {
  if (!isPlayable(tidy(phrase), clue))
    throw new Refusal("Type a phrase with some letters in it, and no _.", 400);
  return codeOf([phrase, "", clue, ...termsOf(`${language} usual`, PERSON_TRIES, name)]);
}

/** A finished game, for a friend. A clue that was not asked for is not sent.
 * @param {Transcript} transcript @param {string} name @param {boolean} isReply */
export function codeOfGame(transcript, name, isReply) {
  const { over, won } = replayed(transcript);
  if (!over) throw new Refusal("Finish the game first.", 409);
  const { phrase, category, clue, letters, tries } = transcript.deal.puzzle;
  const shown = [category, clueIsNext(transcript) ? "" : clue];
  const [marks, ...wrong] = marksOf(transcript.moves, won);
  return codeOf([
    phrase,
    ...shown.map((text) => cutTo(text, PHRASE_CHARACTERS)),
    ...termsOf(letters, tries, name),
    (isReply ? REPLY : "") + marks,
    ...wrong,
  ]);
}

/** @param {string} symbols */
function fieldsIn(symbols) {
  const bits = Array.from(symbols, (symbol) => binary(BASE32.indexOf(symbol), 5)).join("");
  const bytes = (bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2));
  return unsealed(bytes, MOST_BYTES).split("\n").map(tidy);
}

/** @param {string[]} fields */
function dareOf(fields) {
  const [phrase, category, clue, language, tries, sender, marks, ...wrong] = fields;
  const name = language || PLAIN;
  const hasTries = /^[1-9]\d?$/.test(tries) && Number(tries) <= MOST_TRIES;
  if (!(hasTries && hasLetterRules(name) && isPlayable(phrase, category, clue)))
    throw new RangeError("the fields are no dare");
  const letters = new LetterRules(name);
  const isReply = Boolean(marks?.startsWith(REPLY));
  /** @type {Move[] | null} */
  const moves =
    marks === undefined
      ? null
      : movesMarked([cutTo(marks.slice(Number(isReply)), MOST_MOVES), ...wrong], phrase);
  const puzzle = {
    phrase,
    category: withoutAnswer(category, phrase, letters),
    clue: withoutAnswer(clue, phrase, letters),
    translation: "",
    letters: name,
    tries: Number(tries),
    keyboard: letters.keyboardFor(phrase),
    vocabulary: null,
  };
  return {
    puzzle,
    moves,
    isReply,
    sender: sender === "you" ? "" : cutTo(sender, NAME_CHARACTERS),
    code: codeOf(fields),
    source: `code ${checksum(fields.join("\n")).toString(16)}`,
  };
}

/** `pasted` may be a link or a message that holds the code. @param {string} pasted */
export function dareIn(pasted) {
  const text = pasted
    .slice(0, 4 * MOST_BYTES)
    .replace(INVISIBLE, "")
    .toLowerCase();
  const start = START.exec(text);
  if (!start) throw new Refusal("That is not the code of a dare.", 404);
  if (start[1] !== "1") throw new Refusal("That code comes from a newer version.", 400);
  try {
    return dareOf(fieldsIn(text.slice(start.index + start[0].length).replace(/[^a-z2-7]/g, "")));
  } catch {
    throw new Refusal("That code is damaged or incomplete. Copy it again, whole.", 400);
  }
}
