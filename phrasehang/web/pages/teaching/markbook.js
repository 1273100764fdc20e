/** A lesson's results as the page holds them. Each poll brings only what has changed. */
/** @import {Card, Entry, LessonSheet, Mark, Mistakes, Results} from "../types.js" */
/** @import {Member} from "./common.js" */
import { ask } from "../core/connection.js";
import { rosterOf } from "./common.js";

/**
 * An entry in one direction, with the class's cards on it.
 * @typedef {object} Task
 * @property {Entry} entry
 * @property {boolean} isReversed
 * @property {Map<number, Card>} cards by pupil
 * @property {number} lostBy pupils who have lost it at some time
 * @property {number} misses in the pupils' latest games
 */

const MANY_CARDS = 1000; // after so many, there are probably more to fetch

/** @param {number} entry @param {boolean | number} isReversed */
export const keyOf = (entry, isReversed) => 2 * entry + Number(isReversed);

export class Markbook {
  /** @param {LessonSheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    this.path = `/lessons/${sheet.lesson.code}`;
    /** @type {Member[]} */
    this.pupils = [];
    /** @type {Map<number, Mark>} */
    this.marks = new Map();
    /** By task, and then by pupil. @type {Map<number, Map<number, Card>>} */
    this.cards = new Map();
    /** The hardest first. @type {Task[]} */
    this.tasks = [];
    /** By task. @type {Map<number, Mistakes & {games: number}>} */
    this.mistakes = new Map();
    this.had = { since: 0, changes: 0, roster: 0 };
    this.isOverdue = false;
    this.isErasing = false;
    this.isBehind = false;
    this.polls = Promise.resolve();
  }

  /** One at a time, so that an older reply never follows a newer one. */
  poll() {
    const next = () => this.fetchChanges();
    return (this.polls = this.polls.then(next, next));
  }

  async fetchChanges() {
    const query = Object.entries(this.had).map((pair) => pair.join("="));
    /** @type {Results} */
    const results = await ask(`${this.path}/results?${query.join("&")}`);
    const { revision, isOverdue, changes, roster, pupils, marks, cards } = results;
    const isEdited = revision !== this.sheet.lesson.revision;
    const areMarksStale = this.had.changes > 0 && (isEdited || isOverdue !== this.isOverdue);
    if (isEdited) this.sheet = await ask(`${this.path}/sheet`);
    if (pupils) this.pupils = rosterOf(pupils);
    for (const mark of marks) this.marks.set(mark.pupil, mark);
    for (const card of cards) this.cardsOn(keyOf(card[1], card[2])).set(card[0], card);
    const since = cards.at(-1)?.[7] ?? this.had.since;
    this.had = { since, changes: areMarksStale ? 0 : changes, roster };
    this.isOverdue = isOverdue;
    this.isErasing = results.isErasing;
    this.isBehind = cards.length >= MANY_CARDS;
    if (isEdited || pupils || cards.length > 0) this.rankTasks();
  }

  /** @param {number} key */
  cardsOn(key) {
    const cards = this.cards.get(key) ?? new Map();
    this.cards.set(key, cards);
    return cards;
  }

  rankTasks() {
    const entries = new Map(this.sheet.entries.map((entry) => [entry.id, entry]));
    const present = new Set(this.pupils.map(({ id }) => id));
    this.tasks = this.sheet.tasks.map(([id, isReversed]) => {
      const entry = /** @type {Entry} */ (entries.get(id));
      const cards = this.cardsOn(keyOf(id, isReversed));
      const task = { entry, isReversed, cards, lostBy: 0, misses: 0 };
      for (const [pupil, , , , lost, misses] of cards.values()) {
        if (!present.has(pupil)) cards.delete(pupil);
        else {
          task.lostBy += Number(lost > 0);
          task.misses += misses;
        }
      }
      return task;
    });
    this.tasks.sort((one, other) => other.lostBy - one.lostBy || other.misses - one.misses);
  }

  /** For those of `tasks` that have been played since it was last asked. @param {Task[]} tasks */
  async fetchMistakes(tasks) {
    const played = tasks.map(({ entry, isReversed, cards }) => ({
      task: [entry.id, isReversed],
      key: keyOf(entry.id, isReversed),
      games: [...cards.values()].reduce((sum, card) => sum + card[3], 0),
    }));
    const stale = played.filter(({ key, games }) => this.mistakes.get(key)?.games !== games);
    if (stale.length === 0) return;
    /** @type {Mistakes[]} */
    const found = await ask(`${this.path}/mistakes`, { tasks: stale.map(({ task }) => task) });
    stale.forEach(({ key, games }, place) => this.mistakes.set(key, { ...found[place], games }));
  }

  /** @param {number} pupil @returns {Mark} */
  markOf(pupil) {
    const none = { solved: 0, wonFirst: 0, games: 0, lost: 0, played: null, finished: null };
    const [isLate, tasks] = [this.isOverdue, this.sheet.tasks.length];
    return this.marks.get(pupil) ?? { pupil, status: "not begun", isLate, tasks, ...none };
  }
}
