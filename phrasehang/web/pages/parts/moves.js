/** The one place that sends a game's commands, and takes its next view. */
/** @import {Command, FictionView, Played, View} from "../types.js" */
import { ask } from "../core/connection.js";
import { attempt } from "../core/html.js";
import { t } from "../core/locale.js";
import { confirmFirst } from "../core/overlays.js";

/** @typedef {Pick<Command, "kind" | "text" | "number">} Move */

const DOUBLE_TAP_MILLISECONDS = 450;

/** @template V @param {Move} move @param {string} key @returns {Promise<V>} */
function sendToServer(move, key) {
  return ask(`/games/${encodeURIComponent(key)}/moves`, move);
}

/** @template {View | FictionView} V */
export class Moves {
  /**
   * @param {V} view
   * @param {(move: Move, key: string) => Promise<V>} [act] it returns the next view
   */
  constructor(view, act = sendToServer) {
    this.view = view;
    this.act = act;
    /** What came of the latest command. @type {Played | null} */
    this.played = null;
    /** Those not yet answered, in order. @type {{kind: string, text: string}[]} */
    this.pending = [];
    this.queue = Promise.resolve();
    this.lastSent = "";
    this.lastHint = -Infinity;
  }

  /** Take a view that was asked for, unless a later one has overtaken it. @param {V} view */
  show(view) {
    const isSameGame = view.key === this.view.key;
    const isOlder = view.number < this.view.number || (this.view.outcome && !view.outcome);
    if (isSameGame && isOlder) return;
    if (!isSameGame || view.number > this.view.number) this.played = null;
    this.view = view;
  }

  /** Take up the moves that another tab has made in a game played alone. */
  async catchUp() {
    if (this.view.outcome) return;
    /** @type {V} */
    const view = await ask(`/games/${encodeURIComponent(this.view.key)}`);
    if (view.number > this.view.number || view.outcome) this.show(view);
  }

  /**
   * Commands go one at a time, so that fast typing loses none. A double tap is one command.
   * @param {Command["kind"]} kind
   */
  send(kind, text = "") {
    if (this.pending.some((each) => each.kind === kind && each.text === text)) return this.queue;
    const key = this.view.key;
    const deliver = async () => {
      try {
        if (this.view.key !== key || this.view.outcome) return;
        const next = await this.act({ kind, text, number: this.view.number }, key);
        if (this.view.key !== key) return;
        this.show(next);
        // The second half of a double tap leaves the first half's news on show.
        const isEcho = next.played?.verdict === "repeated" && this.lastSent === text;
        if (!(isEcho && this.played)) this.played = next.played;
        this.lastSent = text;
      } finally {
        this.pending.shift();
      }
    };
    this.pending.push({ kind, text });
    this.queue = this.queue.then(() => attempt(deliver));
    return this.queue;
  }

  /** The server may answer between the halves of a double tap, and each hint has a price. */
  hint() {
    if (performance.now() - this.lastHint < DOUBLE_TAP_MILLISECONDS) return;
    this.lastHint = performance.now();
    this.send("hint");
  }

  giveUp() {
    confirmFirst(t("Give up this puzzle?"), t("Give up"), () => this.send("give up"));
  }
}
