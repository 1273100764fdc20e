/** The solver plays the visitor's phrase, and thinks aloud. */
/** @import {Solved} from "../types.js" */
import { ask } from "../core/connection.js";
import { button, field, form, heading, icon, submitButton, textInput } from "../core/controls.js";
import { h, redraw } from "../core/html.js";
import { t } from "../core/locale.js";
import { rememberedInTab } from "../core/storage.js";
import { visitSignal } from "../core/visit.js";
import { finishedTiles } from "../parts/board.js";
import { chancePanels } from "../parts/chances.js";
import { languageSelect, puzzleLanguage } from "../parts/choices.js";
import { ICONS } from "../parts/icons.js";
import { picture } from "../parts/picture.js";
import { chips } from "../parts/result.js";
import { capital, tiles } from "../parts/tiles.js";

const STEP_MILLISECONDS = 1600;

/** The solver's game, played back a move at a time. */
class Playback {
  /** @param {Solved} game @param {string} language */
  constructor(game, language) {
    this.game = game;
    this.language = language;
    this.at = 0;
    this.timer = 0;
    this.play();
    visitSignal().addEventListener("abort", () => this.pause());
  }

  play() {
    if (this.at === this.game.steps.length) this.at = 0;
    this.timer = setInterval(() => this.move(1), STEP_MILLISECONDS);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
  }

  /** @param {number} steps */
  move(steps) {
    this.at = Math.max(0, Math.min(this.at + steps, this.game.steps.length));
    if (this.at === this.game.steps.length) this.pause();
    redraw();
  }

  draw() {
    const { game, language, at } = this;
    const [made, next] = [game.steps.slice(0, at), game.steps.at(at)];
    const hits = made.map(({ hit }) => hit);
    const triesLeft = game.tries - hits.filter((hit) => !hit).length;
    const ending = game.won ? t("The solver got it. Try a short, odd one.") : t("You stumped it!");
    const intention = next && t("It will guess {guess}.", { guess: capital(next.guess, language) });
    const resume = next ? t("Play on") : t("Watch again");
    /** @param {string} sign @param {string} name @param {number} steps */
    const jump = (sign, name, steps) =>
      button(icon(sign), () => (this.pause(), this.move(steps)), {
        "aria-label": name,
        title: name,
      });
    return [
      h(
        "div",
        { class: "status" },
        picture(triesLeft, game.tries),
        chips({ guesses: made.map(({ guess }) => guess), hits }, language),
      ),
      next
        ? tiles([next.pattern], language)
        : finishedTiles({
            pieces: [game.pattern],
            secret: game.phrase,
            language,
            outcome: game.won ? "won" : "lost",
          }),
      h("p", { class: "message", role: "status" }, intention || ending),
      h(
        "div",
        { class: "actions" },
        jump(ICONS.back, t("Back"), -1),
        button(this.timer ? t("Pause") : resume, () => (this.timer ? this.pause() : this.play()), {
          autofocus: true,
        }),
        jump(ICONS.forward, t("Forward"), 1),
        jump(ICONS.end, t("To the end"), Infinity),
      ),
      next && chancePanels(next.advice, language),
    ];
  }
}

export function stump() {
  const state = { phrase: rememberedInTab.get("stump"), language: puzzleLanguage() };
  /** @type {Playback | null} */
  let playback = null;

  async function begin() {
    const asked = { ...state };
    rememberedInTab.set("stump", state.phrase);
    playback = new Playback(await ask("/solve", asked), asked.language);
  }

  function another() {
    playback?.pause();
    playback = null;
    state.phrase = "";
  }

  return () => [
    h(
      "div",
      { class: "titles" },
      heading(t("Stump the solver")),
      playback && button(t("Another phrase"), another, { class: "small" }),
    ),
    playback
      ? h("div", { class: "stack" }, playback.draw())
      : form(
          begin,
          h("p", { class: "faint" }, t("It sees only the blanks, and loses on its third miss.")),
          field(t("Your phrase"), textInput(state, "phrase", { autofocus: true })),
          field(t("Language"), languageSelect(state, false)),
          submitButton(t("Start")),
        ),
  ];
}
