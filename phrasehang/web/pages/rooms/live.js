/** A room as the server last told of it, and what every screen of a room says of its round. */
/** @import {Place, RoomView, Turn} from "../types.js" */
import { Refusal, ask } from "../core/connection.js";
import { heading, linkButton, unseen, verbatim } from "../core/controls.js";
import { h, redraw } from "../core/html.js";
import { isolated, t, tn } from "../core/locale.js";
import { notify } from "../core/overlays.js";
import { repeat, visitSignal } from "../core/visit.js";
import { aboutPuzzle, finishedTiles } from "../parts/board.js";
import { opponentName } from "../parts/progress.js";
import { spoken } from "../parts/tiles.js";

const NOT_FOUND = 404;
const TICK_MILLISECONDS = 250; // between drawings of the clock
const HURRY_SECONDS = 10;

/** @param {unknown} error */
export function isGone(error) {
  return error instanceof Refusal && error.status === NOT_FOUND;
}

/** @param {string} code */
export function pathOf(code) {
  return `/rooms/${encodeURIComponent(code)}`;
}

export class LiveRoom {
  /** @param {string} source the path that gives its view @param {RoomView} view */
  constructor(source, view) {
    this.source = source;
    this.view = view;
    this.isClosed = false;
    /** Counts the requests for a view, so that a slow reply cannot undo a later one. */
    this.asked = 0;
    this.deadline = Infinity;
    this.take(view);
    repeat(() => this.isClosed || this.refresh());
    const ticks = setInterval(() => this.deadline < Infinity && redraw(), TICK_MILLISECONDS);
    visitSignal().addEventListener("abort", () => clearInterval(ticks));
  }

  /** @param {string} source */
  static async open(source) {
    return new LiveRoom(source, await ask(source));
  }

  async refresh() {
    const asked = (this.asked += 1);
    try {
      /** @type {RoomView} */
      const view = await ask(this.source);
      if (asked === this.asked) this.take(view);
    } catch (error) {
      if (!isGone(error)) throw error;
      this.isClosed = true;
    }
  }

  /** Each of these requests is safe to send twice. @param {string} name @param {object} body */
  async send(name, body) {
    await ask(`${pathOf(this.view.code)}/${name}`, body);
    await this.refresh();
  }

  /** A view may be half a second old, which must not make the clock run back. @param {RoomView} view */
  take(view) {
    const deadline = performance.now() / 1000 + (view.secondsLeft ?? Infinity);
    const isJitter = deadline > this.deadline && deadline < this.deadline + 2;
    if (!isJitter) this.deadline = deadline;
    const skip = skipBetween(this.view, view);
    if (skip) notify(skip);
    this.view = view;
  }

  clock() {
    if (this.deadline === Infinity) return null;
    const seconds = Math.max(Math.ceil(this.deadline - performance.now() / 1000), 0);
    return h(
      "span",
      { class: `clock ${seconds <= HURRY_SECONDS ? "hurry" : ""}`, role: "timer" },
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`,
    );
  }

  /** For a screen reader, which would not notice that a round has begun, or is about to end. */
  news() {
    const { phase, puzzle } = this.view;
    const isNearlyOver = this.deadline - performance.now() / 1000 <= HURRY_SECONDS;
    const begun = puzzle && [
      `${stageOf(this.view)}. `,
      puzzle.clue && [verbatim(puzzle.clue), ". "],
      spoken(puzzle.pieces),
    ];
    const text = isNearlyOver ? t("Time is nearly up.") : begun;
    return h("p", { class: "unseen", role: "status" }, phase === "playing" && text);
  }
}

/** A phrase that vanishes needs a word. @param {RoomView} before @param {RoomView} after */
function skipBetween(before, after) {
  if (!after.you || before.phase === "finished") return "";
  if (before.ownPhrase && !after.ownPhrase && after.phase !== "finished") {
    return t("The host has skipped your phrase. You can set another.");
  }
  return before.turn && after.number < before.number ? t("The host has skipped that phrase.") : "";
}

/** @param {Place | Turn} player */
export function nameOf({ name, isSolver }) {
  return isSolver ? opponentName(name) : isolated(name);
}

/** @param {RoomView} room */
export function stageOf({ phase, number, rounds, isParty }) {
  if (phase === "lobby") return isParty ? t("A party") : t("A race");
  if (phase === "finished") return t("Final scores");
  return t("Round {number} of {rounds}", { number, rounds });
}

/** @param {RoomView} room */
export function roomHeading({ code }) {
  return heading(t("Room"), " ", verbatim(code, { class: "room-code" }));
}

/** The puzzle that everyone has: blank while it is played, and whole afterwards.
 * @param {RoomView} room @param {string} [known] the phrase, for the player who set it */
export function roomPuzzle({ puzzle, language }, known) {
  if (!puzzle) return null;
  const { pieces, secret, translation } = puzzle;
  return h(
    "div",
    { class: "puzzle" },
    aboutPuzzle(puzzle),
    finishedTiles({ pieces, secret: secret ?? known ?? null, language, outcome: "won" }),
    translation &&
      !puzzle.clue.includes(translation) &&
      h("p", { class: "faint centred" }, t("In English: {text}", { text: translation })),
  );
}

/** @param {RoomView} room */
export function setBy({ turn }) {
  return turn && t("Set by {name}", { name: nameOf(turn) });
}

/** @param {RoomView} room */
export function tally({ phase, finished, solved, guessers }) {
  if (phase === "playing") return t("Finished: {finished} of {guessers}", { finished, guessers });
  return guessers
    ? t("Solved by {solved} of {guessers}", { solved, guessers })
    : t("Nobody played.");
}

/** A round's outcome takes the focus, which the last button has lost. @param {RoomView} room */
export function outcomeHeading(room) {
  const attributes = { key: room.number, class: "centred", tabindex: -1, autofocus: true };
  return h("h2", attributes, tally(room), unseen(". ", verbatim(room.puzzle?.secret ?? "")));
}

/** @param {RoomView} room */
export function roomRules({ isParty }) {
  const lines = [
    isParty
      ? t("Everyone sets a phrase in secret. The others guess it, letter by letter.")
      : t("Everyone guesses the same phrase, letter by letter."),
    t("Solving it scores 1 point, and so does each player you beat. Fewer misses win, not speed."),
    isParty && t("Your own phrase scores best when half solve it and half do not."),
  ];
  return h(
    "ol",
    { class: "rules" },
    lines.map((line) => line && h("li", {}, line)),
  );
}

/** Whether anyone but the solver has joined. @param {RoomView} room */
export function hasPeople({ players, places }) {
  return players > places.filter((each) => each.isSolver).length;
}

/** @param {number} count */
export function playerCount(count) {
  return tn("{count} player", "{count} players", count);
}

export function closedRoom() {
  return [
    h("h1", { tabindex: -1, autofocus: true }, t("This room has closed")),
    h("p", {}, linkButton(t("Back to the start"), "", "primary")),
  ];
}
