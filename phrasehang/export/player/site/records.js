/** A player's games, kept in the browser. It follows `play/ledger.py` and `records/`. */
/** @import {Command, Daily, ModeStanding, PlayerRecords, Score} from "../../../web/pages/types.js" */
/** @import {Deal, Standing, Transcript} from "../rules/round.js" */
import { Refusal } from "../../../web/pages/core/connection.js";
import { remembered, rememberedInTab } from "../../../web/pages/core/storage.js";
import { judged, replayed, viewOf } from "../rules/round.js";

/**
 * @typedef {object} Summary of a finished game
 * @property {string} key
 * @property {string} mode
 * @property {string} language
 * @property {string} phrase empty if a person typed it
 * @property {string} finished
 * @property {boolean} won
 * @property {boolean} counted towards streaks and duels
 * @property {number} misses
 * @property {number} hints
 * @property {string} opponent
 * @property {string} duel
 * @property {number} [rating] the player's after it, if it was rated
 * @property {number} ratingChange
 * @property {number} [day]
 * @property {number} [place]
 * @property {string} [source]
 */

export const FIRST_DAY = "2026-01-01";
export const PRACTICE = "practice";
const DAY_MILLISECONDS = 86_400_000;
const [FIRST_RATING, LOWEST_RATING, FIRST_STEP, SETTLING_DUELS] = [1100, 600, 1500, 24];
const GAMES_LISTED = 50;
const TRANSCRIPTS_KEPT = 200; // besides those under way. A browser stores only a few megabytes
// The version of the format, and the site's folder: one host may have several.
const OWNER = `1 ${location.pathname.replace(/[^/]*$/, "")}`;

/** @param {string} date */
export function dayNumber(date) {
  return (Date.parse(date) - Date.parse(FIRST_DAY)) / DAY_MILLISECONDS + 1;
}

/** A half goes to the even side, as in Python. @param {number} rating */
function rounded(rating) {
  return rating % 2 === 0.5 ? Math.floor(rating) : Math.round(rating);
}

/** @param {Summary[]} games @returns {Score} */
function scoreOf(games) {
  const count = (/** @type {string} */ outcome) => games.filter((g) => g.duel === outcome).length;
  return { won: count("won"), lost: count("lost"), drawn: count("drawn") };
}

/** @param {string} mode @param {Summary[]} games its own @param {number} [today]
 * @returns {ModeStanding} */
function standingOf(mode, games, today) {
  const counted = games.filter((game) => game.counted);
  let [streak, bestStreak, lastDay] = [0, 0, Infinity];
  for (const { won, day = -Infinity } of counted) {
    if (day > lastDay + 1) streak = 0;
    [streak, lastDay] = [won ? streak + 1 : 0, day];
    bestStreak = Math.max(bestStreak, streak);
  }
  const wins = games.filter((game) => game.won);
  /** @type {Record<string, number>} */
  const winsByMisses = {};
  for (const { misses } of wins) winsByMisses[misses] = (winsByMisses[misses] ?? 0) + 1;
  const rivals = new Set(counted.filter((game) => game.duel).map((game) => game.opponent));
  const against = (/** @type {string} */ name) => counted.filter((game) => game.opponent === name);
  return {
    mode,
    games: games.length,
    wins: wins.length,
    streak: today && lastDay > 0 && today > lastDay + 1 ? 0 : streak,
    bestStreak,
    hints: games.reduce((sum, game) => sum + game.hints, 0),
    winsByMisses,
    duels: Object.fromEntries([...rivals].map((name) => [name, scoreOf(against(name))])),
  };
}

/** Make one for each request, since another tab may have played. */
export class Records {
  constructor() {
    const read = (/** @type {string} */ text) => JSON.parse(text || "[]");
    /** Oldest first, as are the next two. @type {Summary[]} */
    this.games = read(remembered.get(`records ${OWNER}`));
    /** @type {Transcript[]} */
    this.kept = read(remembered.get(`games ${OWNER}`));
    /** Finished dares, which last only as long as the tab. @type {Transcript[]} */
    this.erased = read(rememberedInTab.get(`dares ${OWNER}`));
  }

  get rated() {
    return this.games.filter((game) => game.rating !== undefined);
  }

  get rating() {
    return this.rated.at(-1)?.rating ?? FIRST_RATING;
  }

  /** Those that the player has begun, and not finished. */
  get underWay() {
    const finished = new Set(this.games.map((game) => game.key));
    return this.kept.filter(({ deal, moves }) => moves.length > 0 && !finished.has(deal.key));
  }

  /** @param {(deal: Deal) => boolean} isWanted */
  latest(isWanted) {
    return [...this.erased, ...this.kept].filter(({ deal }) => isWanted(deal)).at(-1);
  }

  /** @param {string} key */
  transcript(key) {
    const found = this.latest((deal) => deal.key === key);
    if (!found) throw new Refusal("There is no such game.", 404);
    return found;
  }

  /** For its streak, or as practice. @param {string} mode @param {number} day @param {string} phrase */
  hasPlayedDaily(mode, day, phrase) {
    return this.games.some(
      (game) =>
        game.day === day && ((game.mode === mode && game.counted) || game.phrase === phrase),
    );
  }

  /** In every mode, a puzzle that the player has had before in that mode is unranked.
   * @param {Deal} deal */
  begin(deal) {
    const isTheSame = (/** @type {Summary} */ game) =>
      deal.isPrivate ? game.source === deal.source : game.phrase === deal.puzzle.phrase;
    const isReplay = !deal.day && this.games.some((g) => g.mode === deal.mode && isTheSame(g));
    const transcript = { deal, moves: [] };
    if (isReplay) deal.unranked ||= "played before";
    const underWay = new Set(this.underWay);
    const isRecent = (/** @type {number} */ place) => place > this.kept.length - TRANSCRIPTS_KEPT;
    this.kept = [...this.kept.filter((each, n) => isRecent(n) || underWay.has(each)), transcript];
    remembered.set(`games ${OWNER}`, JSON.stringify(this.kept));
    return transcript;
  }

  /** @param {string} key @param {Command} command */
  act(key, command) {
    const transcript = this.transcript(key);
    const [played, move] = judged(transcript, command);
    if (move) {
      transcript.moves.push(move);
      if (replayed(transcript).over) this.finish(transcript);
      remembered.set(`games ${OWNER}`, JSON.stringify(this.kept));
    }
    return viewOf(transcript, played, this.standingAfter(transcript.deal));
  }

  /** @param {Transcript} transcript */
  view(transcript) {
    return viewOf(transcript, null, this.standingAfter(transcript.deal));
  }

  /** @param {Deal} deal @returns {Standing} */
  standingAfter({ key, mode, day }) {
    const own = this.games.find((game) => game.key === key);
    const counted = this.games.filter((game) => game.mode === mode && game.counted);
    const duels = counted.filter((game) => game.opponent === own?.opponent);
    const run = counted.slice(counted.map((game) => game.won).lastIndexOf(false) + 1);
    const days = new Set(run.map((game) => game.day));
    let daysInARow = 0;
    while (day && days.has(day - daysInARow - Number(!days.has(day)))) daysInARow += 1;
    return {
      streak: day ? daysInARow : run.length,
      rating: rounded(own?.rating ?? this.rating),
      ratingChange: own?.ratingChange ?? 0,
      score: own?.counted && own.duel ? scoreOf(duels) : null,
    };
  }

  /** @param {Transcript} transcript */
  finish(transcript) {
    const { key, mode, day, place, source, puzzle, opponent, unranked, isPrivate } =
      transcript.deal;
    const { you, duel, language } = viewOf(transcript);
    const isRepeat = day !== undefined && this.hasPlayedDaily(mode, day, puzzle.phrase);
    /** @type {Summary} */
    const game = {
      ...{ key, language, day, place, source, won: you.won, hints: you.hints, ratingChange: 0 },
      mode: isRepeat ? PRACTICE : mode,
      phrase: isPrivate ? "" : puzzle.phrase,
      finished: new Date().toISOString(),
      counted: !unranked && !isRepeat,
      misses: you.won ? you.misses : puzzle.tries,
      opponent: opponent?.name ?? "",
      duel: duel?.outcome ?? "",
    };
    if (game.counted && opponent?.rating) {
      game.rating = this.ratingAfter(opponent.rating, game.duel);
      game.ratingChange = rounded(game.rating) - rounded(this.rating);
    }
    this.games.push(game);
    remembered.set(`records ${OWNER}`, JSON.stringify(this.games));
    if (isPrivate) {
      this.kept = this.kept.filter((each) => each !== transcript);
      this.erased.push(transcript);
      rememberedInTab.set(`dares ${OWNER}`, JSON.stringify(this.erased));
    }
  }

  /** @param {number} opponent its rating @param {string} outcome */
  ratingAfter(opponent, outcome) {
    const expected = 1 / (1 + 10 ** ((opponent - this.rating) / 400));
    const points = { won: 1, drawn: 0.5 }[outcome] ?? 0;
    const step = FIRST_STEP / (Math.min(this.rated.length, SETTLING_DUELS) + 3);
    return Math.max(this.rating + step * (points - expected), LOWEST_RATING);
  }

  /** The first game on each day's puzzle, in each language. */
  get dailies() {
    /** @type {Map<string, Daily>} */
    const found = new Map();
    for (const { day, language, won, counted, key } of this.games) {
      if (!day || found.has(`${language} ${day}`)) continue;
      const start = new Date(Date.parse(FIRST_DAY) + (day - 1) * DAY_MILLISECONDS);
      const date = start.toISOString().slice(0, 10);
      const outcome = won ? "won" : "lost";
      found.set(`${language} ${day}`, { date, day, language, outcome, counted, key });
    }
    return [...found.values()];
  }

  /** @param {string} today @param {number} before the id of a game @returns {PlayerRecords} */
  report(today, before = Infinity) {
    const modes = [...new Set(this.games.map((game) => game.mode))].sort();
    const inMode = (/** @type {string} */ mode) => this.games.filter((game) => game.mode === mode);
    const listed = [...this.games.entries()].slice(0, before - 1).slice(-GAMES_LISTED);
    return {
      rating: rounded(this.rating),
      ratings: this.rated.map(({ finished, rating = 0 }) => ({
        finished,
        rating: rounded(rating),
      })),
      standings: modes.map((mode) => standingOf(mode, inMode(mode), dayNumber(today))),
      games: listed.reverse().map(([place, game]) => {
        const { key, mode, finished, phrase, misses, hints, opponent, duel, ratingChange } = game;
        return {
          ...{ key, mode, finished, phrase, misses, hints, opponent, duel, ratingChange },
          id: place + 1,
          outcome: game.won ? "won" : "lost",
          canOpen: Boolean(this.latest((deal) => deal.key === key)),
        };
      }),
      dailies: this.dailies,
      firstDay: FIRST_DAY,
    };
  }
}
