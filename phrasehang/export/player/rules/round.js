/** A game is its deal and its moves. It follows `play/hangman.py`, but has no solver to ask. */
/** @import {Command, Duel, Played, Score, Side, View} from "../../../web/pages/types.js" */
/** @import {Move, Puzzle} from "./game.js" */
import { Game } from "./game.js";
import { BLANK_MARK, LetterRules, PLAIN, lengthOf, scriptOf, scriptsOf, tidy } from "./letters.js";

/**
 * @typedef {{name: string, rating: number | null, moves: Move[]}} Opponent
 *
 * @typedef {object} Deal
 * @property {string} key
 * @property {string} mode
 * @property {Puzzle} puzzle
 * @property {string} [slot] under which the player finds it again
 * @property {string} [source]
 * @property {string} [unranked]
 * @property {string} [sender]
 * @property {boolean} [hidesClue] until the player asks for it
 * @property {boolean} [isPrivate] a person typed it, so it is not kept once it is over
 * @property {number} [day]
 * @property {number} [place] of its puzzle in the site's deck, if it counts as served
 * @property {Opponent} [opponent]
 *
 * @typedef {{deal: Deal, moves: Move[]}} Transcript
 * @typedef {Pick<View, "streak" | "rating" | "ratingChange"> & {score: Score | null}} Standing
 */

/** @type {Standing} */
const NO_STANDING = { streak: null, rating: null, ratingChange: 0, score: null };

/** @param {Transcript} transcript */
export function replayed({ deal, moves }) {
  return new Game(deal.puzzle, moves);
}

/** @param {Move} move */
export function isGuess([kind]) {
  return kind === "letter" || kind === "answer";
}

/** @param {Move[]} moves */
function hintsIn(moves) {
  return moves.filter(([kind]) => kind === "clue" || kind === "hint").length;
}

/** @param {Transcript} transcript */
export function clueIsNext({ deal, moves }) {
  return Boolean(deal.puzzle.clue && deal.hidesClue) && hintsIn(moves) === 0;
}

/** @param {Played["verdict"]} verdict @returns {Played} */
function playedAs(verdict, text = "", found = 0) {
  return { verdict, text, found, cause: "", isMisaccented: false };
}

/**
 * What comes of a command, and the move to store if it is one.
 * @param {Transcript} transcript @param {Pick<Command, "kind" | "text" | "number">} command
 * @returns {[Played, Move?]}
 */
export function judged(transcript, { kind, text, number }) {
  const game = replayed(transcript);
  if (game.over || number !== transcript.moves.length) return [playedAs("stale")];
  if (kind === "give up") return [playedAs("done"), [kind, ""]];
  if (kind === "hint" && clueIsNext(transcript)) return [playedAs("done"), ["clue", ""]];
  if (kind !== "letter" && kind !== "answer") return [playedAs("invalid")];
  const [guess, { letters }] = [tidy(text), game];
  const [letter] = letters.of(guess);
  if (kind === "letter" && letter && !scriptsOf(letters.of(game.secret)).has(scriptOf(letter)))
    return [playedAs("other alphabet", guess)];
  const shown = lengthOf(letters.of(game.pattern));
  const verdict = kind === "letter" ? game.playLetter(game.asMeant(guess)) : game.playAnswer(guess);
  if (verdict !== "hit" && verdict !== "miss") return [playedAs(verdict, guess)];
  const counted = game.turns[game.turns.length - 1].text;
  const played = playedAs(verdict, counted, lengthOf(letters.of(game.pattern)) - shown);
  const plain = new LetterRules(PLAIN);
  const isNear = kind === "answer" && plain.of(counted) === plain.of(game.secret);
  played.isMisaccented = isNear && letters.isStrict && verdict === "miss";
  return [played, [kind, counted]];
}

/** @param {Puzzle} puzzle @param {Move[]} moves @param {boolean} withGuesses @returns {Side} */
function sideOf(puzzle, moves, withGuesses) {
  const { turns, misses, over, won, letters, pattern } = new Game(puzzle, moves);
  const found = lengthOf(letters.of(pattern));
  return {
    hits: turns.map(({ hit }) => hit),
    misses,
    hints: hintsIn(moves),
    found,
    letters: found + pattern.split(BLANK_MARK).length - 1,
    over,
    won,
    guesses: withGuesses ? turns.map(({ text }) => text) : [],
  };
}

/** It keeps pace with the player, and shows its letters only at the end.
 * @param {Puzzle} puzzle @param {Move[]} moves @param {Side} you */
function opponentsSide(puzzle, moves, you) {
  const ends = moves.flatMap((move, number) => (isGuess(move) ? [number + 1] : []));
  if (!you.over && you.hits.length < ends.length)
    return sideOf(puzzle, moves.slice(0, [0, ...ends][you.hits.length]), false);
  return sideOf(puzzle, [...moves, ["give up", ""]], you.over);
}

/** @param {Side} yours @param {Side} theirs @returns {Pick<Duel, "outcome" | "reason">} */
function duelBetween(yours, theirs) {
  /** @type {[Duel["reason"], (side: Side) => number][]} */
  const tests = [
    ["solved", (side) => Number(side.won)],
    ["letters", (side) => (side.won ? 0 : side.found)],
    ["misses", (side) => (side.won ? -side.misses - side.hints : 0)],
    ["moves", (side) => (side.won ? -side.hits.length : 0)],
  ];
  for (const [reason, merit] of tests) {
    const lead = merit(yours) - merit(theirs);
    if (lead) return { outcome: lead > 0 ? "won" : "lost", reason };
  }
  return { outcome: "drawn", reason: "" };
}

/** @param {Deal} deal @param {Side} you @param {Score | null} score @returns {Duel | null} */
function duelOf({ puzzle, opponent }, you, score) {
  if (!opponent) return null;
  const side = opponentsSide(puzzle, opponent.moves, you);
  return {
    opponent: opponent.name,
    isRated: opponent.rating !== null,
    side,
    error: "",
    ...(you.over ? duelBetween(you, side) : { outcome: "", reason: "" }),
    score,
  };
}

/** @param {Transcript} transcript @param {Played | null} [played] @returns {View} */
export function viewOf(transcript, played = null, standing = NO_STANDING) {
  const { deal, moves } = transcript;
  const { puzzle } = deal;
  const [game, you] = [replayed(transcript), sideOf(puzzle, moves, true)];
  const hidesClue = clueIsNext(transcript) && !you.over;
  const { score, ...ranking } = standing;
  return {
    kind: "hangman",
    key: deal.key,
    number: moves.length,
    mode: deal.mode,
    language: puzzle.letters.split(" ")[0],
    outcome: you.won ? "won" : you.over ? "lost" : "",
    unranked: deal.unranked ?? "",
    resumes: Boolean(deal.slot),
    keyboard: puzzle.keyboard,
    hints: you.hints,
    secret: you.over ? puzzle.phrase : null,
    played,
    pieces: game.pieces,
    found: [...new Set(game.letters.of(game.pattern))].sort().join(""),
    missed: game.missed,
    wrongAnswers: game.wrongAnswers,
    tries: puzzle.tries,
    triesLeft: puzzle.tries - you.misses,
    category: puzzle.category,
    clue: hidesClue ? "" : puzzle.clue,
    translation: you.over ? puzzle.translation : "",
    nextHint: hidesClue ? "clue" : "",
    advice: [],
    you,
    duel: duelOf(deal, you, score),
    sender: deal.sender ?? "",
    day: deal.day ?? null,
    ...ranking,
  };
}
