/** Keeping the answer out of a clue that no Python has seen. It follows `hangman/clues.py`. */
/** @import {LetterRules} from "./letters.js" */
import { ENDS_IN_A_STEM, withoutItsNotes } from "./game.js";
import { BLANK_MARK, isOneLetter, lengthOf, LETTER_RUN } from "./letters.js";

const LONGEST_ARTICLE = 3;
const MOST_ALTERNATIVES = 32;
const TELLING_LETTERS = 5; // a shorter answer stands inside other words by chance

/** @param {string} text @returns {string[]} */
function runsOf(text) {
  return text.match(LETTER_RUN) ?? [];
}

/** @param {string} text */
function hasLetters(text) {
  return [...text].some(isOneLetter);
}

/** @param {string} text @returns {string[]} */
function alternativesOf(text) {
  const wordsOf = (/** @type {string} */ part) => part.split(" ").filter(Boolean);
  const parts = text.split("/").map((part) => part.trim());
  if (new Set(parts.map((part) => wordsOf(part).length)).size === 1) return parts;
  if (/ \/|\/ /.test(text) && lengthOf(parts[0]) > LONGEST_ARTICLE)
    return text.split(/ \/ ?|\/ /).flatMap(alternativesOf);
  let found = [""];
  for (const word of wordsOf(text.replace(/ ?\/ ?/g, "/"))) {
    const longer = found.flatMap((start) => word.split("/").map((each) => `${start} ${each}`));
    found = longer.slice(0, MOST_ALTERNATIVES);
  }
  return found;
}

/** The entry, each alternative without notes, and a form with its ending. @param {string} entry */
function answersTo(entry) {
  const bare = hasLetters(withoutItsNotes(entry)) ? withoutItsNotes(entry) : entry;
  const answers = [
    entry,
    ...alternativesOf(bare.trim().replace(/ +/g, " ")).slice(0, MOST_ALTERNATIVES),
  ];
  const dashed = entry.match(/\s*\/\s*[-–]([\p{L}\p{N}_]+)$/u);
  const ending = dashed ?? entry.match(/\/([\p{L}\p{N}_]{1,2})$/u);
  const stem = entry.slice(0, ending?.index);
  if (ending && (dashed || ENDS_IN_A_STEM.test(stem)))
    answers.push(stem + ending[1], stem.slice(0, -1) + ending[1]);
  return answers.filter(hasLetters);
}

/** After how many letters each word ends. @param {string[]} words */
function breaksIn(words) {
  let letters = 0;
  return words.map((word) => (letters += lengthOf(word)));
}

/** Where `text` spells the words. It may close their gaps, but open none.
 * @param {string[]} words @param {string[]} text its folded characters */
function* spellings(words, text) {
  const [wanted, breaks] = [[...words.join("")], new Set(breaksIn(words))];
  const places = [...text.keys()].filter((place) => /[\p{L}\p{Nl}\p{No}_]/u.test(text[place]));
  for (let at = 0; at < places.length; at++) {
    if (!wanted.every((letter, n) => text[places[at + n]] === letter)) continue;
    const [start, stop] = [places[at], places[at + wanted.length - 1] + 1];
    const isWhole =
      !/[\p{L}\p{N}_]/u.test(text[start - 1] ?? "") &&
      /^(e?s|ed|ing)?(?![\p{L}\p{N}_])/u.test(text.slice(stop, stop + 4).join(""));
    const itsBreaks = breaksIn(runsOf(text.slice(start, stop).join("")));
    const isTelling = isWhole || wanted.length >= TELLING_LETTERS;
    const counts = isTelling && itsBreaks.every((place) => breaks.has(place));
    if (counts) yield [start, stop];
    at += counts ? wanted.length - 1 : Math.floor(wanted.length / 8);
  }
}

/** `text` with blanks wherever it spells one of the answers to `secret`.
 * @param {string} text @param {string} secret @param {LetterRules} letters */
export function withoutAnswer(text, secret, letters) {
  const [shown, folded] = [[...text], letters.fold(text)];
  const forms = answersTo(secret).map((answer) => runsOf(letters.fold(answer)));
  const hasArticle = (/** @type {string[]} */ form) =>
    form.length === 2 && lengthOf(form[0]) <= LONGEST_ARTICLE;
  if (runsOf(folded).length > runsOf(secret).length)
    forms.push(...forms.filter(hasArticle).map((form) => form.slice(1)));
  for (const form of forms)
    for (const [start, stop] of spellings(form, [...folded]))
      for (let place = start; place < stop; place++)
        if (isOneLetter(shown[place])) shown[place] = BLANK_MARK;
  return shown.join("");
}
