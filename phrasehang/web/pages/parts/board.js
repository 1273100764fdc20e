/** One player's board: it draws the server's view of a round, and sends moves. */
/** @import {Move, Played, Round} from "../types.js" */
import {
  button,
  complain,
  confirmFirst,
  fill,
  form,
  h,
  patiently,
  refresh,
  textInput,
} from "../dom.js";
import { opponentName, t } from "../locale.js";
import { Refusal } from "../server.js";
import { Keyboard, isLetter, keepFocus, key, onKeys } from "./keyboard.js";
import { picture } from "./picture.js";
import { lane } from "./progress.js";
import { capital, spoken, tiles } from "./tiles.js";

export class Board {
  /**
   * @param {(move: Move) => Promise<Played | undefined>} send it must `show` the server's reply
   * @param {() => Promise<unknown>} reload it must `show` the round as the server has it now
   * @param {AbortSignal} signal
   * @param {() => unknown} [hint]
   */
  constructor(send, reload, signal, hint) {
    this.send = send;
    this.reload = reload;
    this.signal = signal;
    /** @type {Round | null} */
    this.round = null;
    /** @type {Keyboard | null} */
    this.keyboard = null;
    this.queue = Promise.resolve();
    this.status = h("div", { class: "status" });
    this.about = h("div", { class: "about" });
    this.phrase = h("div", { class: "phrase" });
    this.message = h("p", { class: "message", role: "status" });
    this.ending = h("div", { class: "ending" });
    this.keys = h("div");
    this.hintButton = hint && button(t("Hint"), hint, { mousedown: keepFocus });
    this.actions = h(
      "div",
      { class: "row actions" },
      this.hintButton,
      button(t("Solve it"), () => this.setAnswering(true), { class: "primary" }),
      button(t("Give up"), () =>
        confirmFirst(t("Give up this puzzle?"), t("Give up"), () => this.play({ giveUp: true })),
      ),
    );
    this.answer = textInput({
      "aria-label": t("The whole phrase"),
      placeholder: t("The whole phrase"),
    });
    this.answerForm = this.makeAnswerForm();
    this.controls = h("div", { class: "controls" }, this.actions, this.answerForm, this.keys);
    const parts = [this.status, this.about, this.phrase, this.message, this.controls, this.ending];
    this.element = h("div", { class: "board" }, parts);
    onKeys((pressed) => this.hear(pressed), signal);
  }

  makeAnswerForm() {
    const submit = () => {
      if (this.answer.value.trim()) this.play({ text: this.answer.value, isAnswer: true });
      this.setAnswering(false);
    };
    const erase = () => (this.answer.value = [...this.answer.value].slice(0, -1).join(""));
    const element = form(
      submit,
      this.answer,
      h(
        "div",
        { class: "row" },
        button(t("Cancel"), () => this.setAnswering(false)),
        key("␣", () => this.press(" "), { class: "", "aria-label": t("Space") }),
        key("⌫", erase, { class: "", "aria-label": t("Erase") }),
        h("button", { class: "primary" }, t("Answer")),
      ),
    );
    element.addEventListener(
      "keydown",
      (event) => event.key === "Escape" && this.setAnswering(false),
    );
    element.hidden = true;
    return element;
  }

  /** @param {boolean} isAnswering */
  setAnswering(isAnswering) {
    this.answerForm.hidden = !isAnswering;
    this.actions.hidden = isAnswering;
    this.element.classList.toggle("is-answering", isAnswering);
    this.answer.value = "";
    if (isAnswering) this.answer.focus();
    else this.answer.blur();
  }

  /** @param {string} pressed a physical key */
  hear(pressed) {
    if (!this.round || this.round.you.over || !this.element.isConnected) return false;
    if (pressed === "Enter") this.setAnswering(true);
    else if (pressed === "?") this.hintButton?.click();
    else if (isLetter(pressed)) this.press(pressed);
    else return false;
    return true;
  }

  /** @param {string} letter */
  press(letter) {
    if (this.answerForm.hidden) this.play({ text: letter });
    else this.answer.value += letter;
  }

  /** Moves go one at a time and wait for the server, so none is lost. @param {Omit<Move, "key">} move */
  play(move) {
    const key = this.round?.key ?? "";
    const sendIt = async () => {
      if (this.round?.key !== key || this.round.you.over) return;
      const played = await patiently(() => this.send({ ...move, key }), this.signal);
      if (played) this.report(played);
    };
    const recover = async (/** @type {unknown} */ error) => {
      const hasEndedElsewhere = error instanceof Refusal && error.status === 409;
      complain(error);
      if (hasEndedElsewhere) await this.reload().catch(complain);
    };
    this.queue = this.queue.then(sendIt).catch(recover);
  }

  /** @param {Played} played */
  report({ verdict, text, found }) {
    const round = this.round;
    if (!round || round.you.over) return;
    const guess = [...text].length > 1 ? `“${text}”` : capital(text, round.language);
    const lines = new Map([
      ["hit", `✓ ${t("Yes: {count} × {guess}", { count: found, guess })}`],
      ["miss", `✕ ${t("No: {guess}", { guess })}`],
      ["repeated", t("You have tried {guess} already.", { guess })],
      ["cannot fit", t("That cannot fit the board. No try lost.")],
    ]);
    const heard =
      verdict === "hit"
        ? spoken(round.pattern)
        : t("Tries left: {count}", { count: round.triesLeft });
    this.say(lines.get(verdict) ?? t("That is not one of these letters. No try lost."), heard);
  }

  /** @param {string} text @param {string} [onlyHeard] more, for a screen reader */
  say(text, onlyHeard = "") {
    fill(this.message, text, h("span", { class: "unseen" }, ` ${onlyHeard}`));
  }

  /** Returns false for a reply that was overtaken by a later one. @param {Round} round */
  show(round) {
    const old = this.round?.key === round.key ? this.round : null;
    if (old && (old.you.hits.length > round.you.hits.length || old.you.over > round.you.over)) {
      return false;
    }
    this.round = round;
    if (!old) {
      this.keyboard = new Keyboard(round.keyboard, round.language, (letter) => this.press(letter));
      fill(this.keys, this.keyboard.element);
      const opening = round.unranked ? t("You have played this before, so it is practice.") : "";
      this.say(opening || (round.you.hits.length ? "" : t("Pick a letter.")));
    }
    if (!old || round.you.over) this.setAnswering(false);
    if (round.you.over && !old?.you.over) {
      this.say(
        "",
        `${round.you.won ? t("Solved!") : t("Not this time.")} ${spoken(round.pattern)}`,
      );
    }
    this.keyboard?.mark(round.found, round.missed);
    this.controls.hidden = round.you.over;
    this.ending.hidden = !round.you.over;
    this.element.classList.toggle("is-over", round.you.over);
    this.element.classList.toggle("is-won", round.you.won);
    if (this.hintButton) this.hintButton.textContent = round.clueIsNext ? t("Clue") : t("Hint");
    refresh(this.status, [round.key, round.you, round.duel], () => statusOf(round));
    refresh(this.about, [round.category, round.clue], () => aboutPuzzle(round));
    refresh(this.phrase, [round.key, round.pattern], () =>
      round.you.over && !round.you.won
        ? tiles(round.pattern, round.language, round.boardPattern, "unfound")
        : tiles(round.pattern, round.language, old?.pattern),
    );
    return true;
  }
}

/** @param {Round} round */
function statusOf({ you, duel, tries, triesLeft }) {
  const left = h("figcaption", { "aria-hidden": "true" }, `${triesLeft}/${tries}`);
  const theirs = duel && !duel.isOff && lane(opponentName(duel.opponent), duel.side);
  return [
    h("figure", { class: "picture" }, picture(triesLeft, tries), left),
    h("div", { class: "lanes" }, lane(t("You"), you), theirs),
  ];
}

/** @param {{category: string, clue: string}} puzzle */
export function aboutPuzzle({ category, clue }) {
  return [
    category && h("span", { class: "category" }, t(category)),
    clue && h("span", { class: "clue" }, clue),
  ];
}

/** The first lines of an ending. @param {Round} round */
export function verdictOf(round) {
  return [
    h("h2", {}, round.you.won ? t("Solved!") : t("Not this time.")),
    round.translation && h("p", { class: "faint", lang: "en" }, round.translation),
    !round.isStored && h("p", {}, t("This game is not in the records yet.")),
  ];
}
