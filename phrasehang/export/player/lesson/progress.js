/** One pupil at work on the lesson: what they have played, and what they play next. */
/** @import {Command} from "../../../web/pages/types.js" */
/** @import {Move, Puzzle} from "../rules/game.js" */
import { randomNumber } from "../bytes.js";
import { marksOf } from "../rules/marks.js";
import { judged, replayed, viewOf } from "../rules/round.js";

/**
 * @typedef {object} Lesson as `export/lesson.py` writes it
 * @property {string} id it outlasts corrections to the entries
 * @property {string} title
 * @property {string} rules
 * @property {number[]} sample by which the list is known again
 * @property {[tag: number, puzzle: Puzzle][]} tasks
 * @property {boolean} isScorm
 * @property {import("../rules/letters.js").LetterTables} letters
 * @property {Record<string, import("../../../web/pages/types.js").Hello["messages"]>} texts
 *
 * @typedef {object} Progress
 * @property {number} run it tells this device's games from the same pupil's on another
 * @property {[tag: number, isSolved: boolean][]} tried the one played longest ago comes first
 * @property {{tag: number, minute: number, marks: string[]}[]} games that are over
 * @property {{tag: number, moves: Move[]} | null} latest
 * @property {number} dealt how many games have been
 *
 * @typedef {{load: () => Progress | null, save: (progress: Progress) => void}} Store
 */

export const RUN_BITS = 24;

/** @returns {Progress} */
export function noProgress() {
  return { run: randomNumber(RUN_BITS), tried: [], games: [], latest: null, dealt: 0 };
}

/** @param {Lesson} lesson @param {Progress} progress */
export function solvedIn({ tasks }, { tried }) {
  const isSolved = new Map(tried);
  return tasks.filter(([tag]) => isSolved.get(tag)).length;
}

/** It reads the store at each step, since another tab may have played. */
export class Practice {
  /** @param {Lesson} lesson @param {Store} store */
  constructor(lesson, store) {
    this.puzzles = new Map(lesson.tasks);
    this.store = store;
    this.progress = store.load() ?? noProgress();
  }

  /** The latest game, unless its entry has left the lesson. */
  get transcript() {
    const { latest, dealt } = this.progress;
    const puzzle = latest && this.puzzles.get(latest.tag);
    const terms = { key: `${dealt}`, mode: "study", slot: "lesson" };
    return puzzle ? { deal: { ...terms, puzzle }, moves: latest.moves } : null;
  }

  reload() {
    this.progress = this.store.load() ?? this.progress;
  }

  /** The latest game, or the first. */
  view() {
    this.reload();
    return viewOf(this.transcript ?? this.deal());
  }

  /** The game that is under way, or else a new one. */
  next() {
    const view = this.view();
    return view.outcome ? viewOf(this.deal()) : view;
  }

  /** A new entry, else a missed one, or the one played longest ago.
   * @returns {import("../rules/round.js").Transcript} */
  deal() {
    const { progress, puzzles } = this;
    const tried = new Map(progress.tried.filter(([tag]) => puzzles.has(tag)));
    const [tag] = [
      ...[...puzzles.keys()].filter((each) => !tried.has(each)),
      ...[...tried.keys()].filter((each) => !tried.get(each)),
      ...tried.keys(),
    ];
    progress.latest = { tag, moves: [] };
    progress.dealt += 1;
    this.store.save(progress);
    return this.transcript ?? this.deal();
  }

  /** @param {Pick<Command, "kind" | "text" | "number">} command @param {string} key */
  act(command, key) {
    const shown = this.view();
    const { transcript, progress } = this;
    if (!(transcript && progress.latest && key === shown.key)) return shown;
    const [played, move] = judged(transcript, command);
    if (move) {
      transcript.moves.push(move);
      const { over, won } = replayed(transcript);
      if (over) this.record(progress.latest, won);
      this.store.save(progress);
    }
    return viewOf(transcript, played);
  }

  /** @param {{tag: number, moves: Move[]}} game @param {boolean} won */
  record({ tag, moves }, won) {
    const { progress } = this;
    const isSolved = won || Boolean(new Map(progress.tried).get(tag));
    progress.tried = [...progress.tried.filter(([other]) => other !== tag), [tag, isSolved]];
    const minute = Math.floor(Date.now() / 60_000);
    progress.games.push({ tag, minute, marks: marksOf(moves, won) });
  }
}
