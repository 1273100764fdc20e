/** Moves as a code writes them: a character for each, and then the text of each wrong answer. */
/** @import {Move} from "./game.js" */

const [RIGHT_ANSWER, WRONG_ANSWER, CLUE, HINT] = "=?*!";

/** Giving up has no mark: it is how a game ends whose moves leave it open.
 * @param {Move[]} moves @param {boolean} isWon so that an answer at the end is the right one */
export function marksOf(moves, isWon) {
  const marks = moves.map(([kind, text], number) => {
    const answer = isWon && number === moves.length - 1 ? RIGHT_ANSWER : WRONG_ANSWER;
    return { letter: text, answer, clue: CLUE, hint: HINT, "give up": "" }[kind];
  });
  const wrong = moves.filter((_, number) => marks[number] === WRONG_ANSWER);
  return [marks.join(""), ...wrong.map(([, text]) => text)];
}

/** It throws if a wrong answer's text is missing.
 * @param {string[]} lines @param {string} secret @returns {Move[]} */
export function movesMarked([marks, ...wrong], secret) {
  return [...marks].map((mark) => {
    if (mark === CLUE || mark === HINT) return [mark === CLUE ? "clue" : "hint", ""];
    if (mark !== RIGHT_ANSWER && mark !== WRONG_ANSWER) return ["letter", mark];
    const answer = mark === RIGHT_ANSWER ? secret : wrong.shift();
    if (answer === undefined) throw new RangeError("an answer is missing");
    return ["answer", answer];
  });
}
