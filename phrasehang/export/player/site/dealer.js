/** Deal a game of each mode, or find the one that is under way. It follows `play/dealer.py`. */
/** @import {NewGame} from "../../../web/pages/types.js" */
/** @import {Puzzle} from "../rules/game.js" */
/** @import {Deal, Opponent} from "../rules/round.js" */
import { Refusal } from "../../../web/pages/core/connection.js";
import { randomNumber } from "../bytes.js";
import { movesMarked } from "../rules/marks.js";
import { replayed, viewOf } from "../rules/round.js";
import { dareIn } from "./dares.js";
import { siteFile } from "./files.js";
import { dayNumber, PRACTICE, Records } from "./records.js";

/**
 * @typedef {object} Deck one language's puzzles, as `export/site.py` writes it
 * @property {number} days after so many, the daily puzzles repeat. They come first, in order
 * @property {number} perFile
 * @property {boolean} hidesClues
 * @property {Record<string, Record<string, number[]>>} places by pack and level, each as the step
 *   from the one before
 *
 * @typedef {Puzzle & {games: Record<string, string[]>}} PlayedPuzzle with each rating's game
 */

const FRIEND = "your friend"; // a sender who gave no name

function newKey() {
  return `${randomNumber(32).toString(16)}${randomNumber(32).toString(16)}`;
}

/** @param {string} language @returns {Promise<Deck>} */
async function deckOf(language) {
  /** @type {{languages: {code: string, hasPuzzles: boolean}[]}} */
  const { languages } = await siteFile("site");
  if (languages.some(({ code, hasPuzzles }) => code === language && hasPuzzles))
    return siteFile(language);
  throw new Refusal("This site has no puzzles in that language.", 404);
}

/** A rival is rated as it truly played, so one that is matched is the nearest that there is.
 * @param {PlayedPuzzle} puzzle @param {string} name @returns {Promise<Opponent | undefined>} */
async function opponentOn({ games, phrase }, name) {
  const { opponents } = await siteFile("site");
  const wanted = opponents[name] ?? new Records().rating;
  const [rating] = Object.keys(games)
    .map(Number)
    .sort((one, other) => Math.abs(one - wanted) - Math.abs(other - wanted));
  if (name === "none" || rating === undefined) return undefined;
  return { name, rating, moves: movesMarked(games[rating], phrase) };
}

/** The parts of a deal that the puzzle and the player's choices settle.
 * @param {NewGame} choices @param {Deck} deck @param {number} place */
async function termsFor({ language, clues, opponent }, deck, place) {
  const file = await siteFile(`${language}-${Math.floor(place / deck.perFile)}`);
  /** @type {PlayedPuzzle} */
  const { games, ...puzzle } = file[place % deck.perFile];
  const { clue, translation } = puzzle;
  if (translation) puzzle.clue = { translation, both: `${clue} (${translation})` }[clues] ?? clue;
  const rival = await opponentOn({ ...puzzle, games }, opponent || "matched");
  return { key: newKey(), puzzle, hidesClue: deck.hidesClues, opponent: rival };
}

/** One that the player has not had; failing that, the one that they had longest ago.
 * @param {NewGame} choices @param {Deck} deck */
function draw({ language, pack, level }, deck) {
  const levels = deck.places[pack] ?? deck.places.mixed;
  let sum = 0;
  const places = (levels[level] ?? levels[""]).map((step) => (sum += step));
  const served = new Records().games.filter((game) => game.language === language);
  const turns = new Map(served.map(({ place }, turn) => [place, turn]));
  const fresh = places.filter((place) => !turns.has(place));
  if (fresh.length > 0) return fresh[randomNumber(32) % fresh.length];
  return places.sort((one, other) => Number(turns.get(one)) - Number(turns.get(other)))[0];
}

/** @param {NewGame} choices */
async function duel(choices) {
  const [deck, slot] = [await deckOf(choices.language), `duel ${choices.language}`];
  const place = draw(choices, deck);
  const terms = await termsFor(choices, deck, place);
  const records = new Records();
  const underWay = records.underWay.find(({ deal }) => deal.slot === slot);
  return underWay ?? records.begin({ ...terms, mode: "play", slot, place });
}

/** It counts once, on its own day. @param {NewGame} choices */
async function daily(choices) {
  const { language, today, date, again } = choices;
  const [day, latest] = [dayNumber(String(date ?? today)), dayNumber(String(today))];
  if (!(Number.isInteger(day) && day >= 1 && day <= latest))
    throw new Refusal("There is no puzzle for that day yet.", 404);
  const deck = await deckOf(language);
  const terms = await termsFor(choices, deck, (day - 1) % deck.days);
  const [records, slot] = [new Records(), `daily ${language} ${day}`];
  const old = records.latest((deal) => deal.slot === slot);
  if (old && !(again && replayed(old).over)) return old;
  const mode = language === "en" ? "daily" : `daily ${language}`;
  const isRepeat = old || records.hasPlayedDaily(mode, day, terms.puzzle.phrase);
  const unranked = day < latest ? "other day" : isRepeat ? "played before" : "";
  return records.begin({ ...terms, mode: unranked ? PRACTICE : mode, slot, day, unranked });
}

/** A friend's puzzle, under their rules. @param {NewGame} choices */
function dare({ code, again }) {
  const [records, { puzzle, moves, sender, source }] = [new Records(), dareIn(code)];
  const old = records.latest((deal) => deal.slot === source);
  if (old && !(again && replayed(old).over)) return old;
  return records.begin({
    ...{ key: newKey(), mode: "dare", puzzle, source, sender, slot: source, isPrivate: true },
    hidesClue: moves?.some(([kind]) => kind === "clue"), // it costs what it cost the sender
    opponent: moves ? { name: sender || FRIEND, rating: null, moves } : undefined,
  });
}

/** @param {NewGame} choices */
export async function dealt(choices) {
  const deal = choices.mode === "dare" ? dare : choices.mode === "daily" ? daily : duel;
  const transcript = await deal(choices);
  return new Records().view(transcript);
}

/** The finished game that a code holds. Nothing is stored. @param {string} code */
export function friendsGame(code) {
  const { puzzle, moves, sender } = dareIn(code);
  if (!moves) throw new Refusal("That code holds a dare, and no result.", 400);
  /** @type {Deal} */
  const deal = { key: "", mode: "dare", puzzle, sender };
  return viewOf({ deal, moves: [...moves, ["give up", ""]] });
}
