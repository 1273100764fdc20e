/** The solver thinks aloud: about the visitor's phrase, or about a puzzle from elsewhere. */
/** @import {Advice, Visit} from "../types.js" */
import { button, describe, field, fill, form, h, heading, patiently, textInput } from "../dom.js";
import { t } from "../locale.js";
import { languageSelect } from "../parts/choices.js";
import { isLetter } from "../parts/keyboard.js";
import { picture } from "../parts/picture.js";
import { advicePanels } from "../parts/progress.js";
import { BLANK, capital, layOut, tiles } from "../parts/tiles.js";
import { ask } from "../server.js";

const STEP_MILLISECONDS = 1400;
const TYPING_MILLISECONDS = 250;

/**
 * @typedef {Advice & {pattern: string, guess: string, hit: boolean}} Step
 * @typedef {{steps: Step[], pattern: string, won: boolean, tries: number}} Solved
 */

/** @param {Visit} visit */
export function stump({ page, signal }) {
  const [phrase, language] = [textInput({ required: true }), languageSelect(false)];
  const stage = h("div", { class: "stack" });
  let stop = () => {};
  const begin = async () => {
    /** @type {Solved} */
    const game = await patiently(
      () => ask("/solve", { phrase: phrase.value, language: language.value }),
      signal,
    );
    stop();
    stop = watch(stage, game, language.value);
    phrase.blur();
    stage.scrollIntoView({ block: "nearest" });
  };
  signal.addEventListener("abort", () => stop());
  fill(
    page,
    heading(t("Stump the solver")),
    h("p", { class: "faint" }, t("It sees only the blanks, and loses on its third miss.")),
    form(
      begin,
      h(
        "div",
        { class: "row joined" },
        field(t("Your phrase"), phrase),
        field(t("Language"), language),
        h("button", { class: "primary" }, t("Start")),
      ),
    ),
    stage,
  );
}

/**
 * Play the solver's game back, a move at a time. Returns what stops it.
 * @param {HTMLElement} stage @param {Solved} game @param {string} language
 */
function watch(stage, { steps, pattern, won, tries }, language) {
  const [status, phrase, panels] = [
    h("div", { class: "status" }),
    h("div", { class: "phrase" }),
    h("div"),
  ];
  const said = h("p", { class: "message", role: "status" });
  let [at, timer] = [0, 0];

  /** @param {number} step */
  function show(step) {
    at = Math.max(0, Math.min(step, steps.length));
    const [made, next] = [steps.slice(0, at), steps.at(at)];
    const chips = made.map(({ guess, hit }) =>
      h("li", { class: hit ? "hit" : "miss" }, capital(guess, language)),
    );
    const left = tries - made.filter(({ hit }) => !hit).length;
    fill(
      status,
      h("figure", { class: "picture" }, picture(left, tries)),
      h("ol", { class: "chips" }, chips),
    );
    fill(phrase, tiles(next?.pattern ?? pattern, language, made.at(-1)?.pattern));
    if (next) fill(panels, advicePanels(next));
    panels.hidden = !next;
    const ending = won ? t("The solver got it. Try a short, odd one.") : t("You stumped it!");
    said.textContent = next
      ? t("It will guess {guess}.", { guess: capital(next.guess, language) })
      : ending;
    if (!next) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    toggle.textContent = t("Play on");
  }

  function resume() {
    timer = setInterval(() => show(at + 1), STEP_MILLISECONDS);
    toggle.textContent = t("Pause");
    show(at === steps.length ? 0 : at);
  }

  const toggle = button("", () => (timer ? pause() : resume()));
  const jump = (/** @type {string} */ label, /** @type {number} */ by) =>
    button(label, () => (pause(), show(at + by)));
  const controls = h(
    "div",
    { class: "row" },
    jump(t("Back"), -1),
    toggle,
    jump(t("Forward"), 1),
    jump(t("To the end"), Infinity),
  );
  fill(stage, status, phrase, said, controls, panels);
  resume();
  return pause;
}

/** @param {Visit} visit */
export function help({ page, signal }) {
  const lengths = textInput({ placeholder: "5 3 4", maxlength: 60 });
  const [missed, language] = [textInput({ maxlength: 40 }), languageSelect(false)];
  const [phrase, advice] = [h("div", { class: "phrase" }), h("div", { "aria-live": "polite" })];
  /** @type {string[]} */
  let pattern = [];
  let [timer, latest] = [0, 0];

  async function advise() {
    const number = ++latest;
    if (!pattern.includes(BLANK)) return fill(advice);
    const board = { pattern: pattern.join(""), missed: missed.value, language: language.value };
    const answer = patiently(() => ask("/advice", board), signal);
    const shown = await answer.then(advicePanels, (error) =>
      h("p", { class: "message" }, describe(error)),
    );
    if (number === latest) fill(advice, shown);
  }

  function adviseSoon() {
    clearTimeout(timer);
    timer = setTimeout(advise, TYPING_MILLISECONDS);
  }

  /** A phone's keyboard sends no useful key events, so a tile listens to its text.
   * @param {string} shown @param {number} place */
  function tile(shown, place) {
    const number = pattern
      .slice(0, place + 1)
      .filter((each) => each === BLANK || isLetter(each)).length;
    const input = textInput({
      class: "tile",
      value: shown.replace(BLANK, ""),
      "aria-label": t("Letter {number}", { number }),
    });
    const move = (/** @type {number} */ by) =>
      phrase.querySelectorAll("input")[number - 1 + by]?.focus();
    const take = () => {
      const typed = [...input.value].at(-1) ?? "";
      input.value = isLetter(typed) ? typed : "";
      pattern[place] = input.value || BLANK;
      if (typed) move(1);
      adviseSoon();
    };
    input.addEventListener("focus", () => input.select());
    input.addEventListener(
      "input",
      (event) =>
        (event instanceof InputEvent && event.isComposing && !isLetter(input.value)) || take(),
    );
    input.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft" || (key === "Backspace" && !input.value)) move(-1);
      if (key === "ArrowRight") move(1);
    });
    return input;
  }

  lengths.addEventListener("input", () => {
    const words = lengths.value
      .replace(/,/g, " ")
      .replace(/\d{1,2}/g, (count) => BLANK.repeat(Math.min(Number(count), 30)));
    pattern = [...words.trim().replace(/\s+/g, " ")];
    fill(phrase, pattern.length > 0 && layOut(pattern.join(""), tile));
    adviseSoon();
  });
  for (const control of [missed, language]) control.addEventListener("input", adviseSoon);
  fill(
    page,
    heading(t("Get help")),
    h(
      "p",
      { class: "faint" },
      t("Give the length of each word, then type the letters that you know into the tiles."),
    ),
    h(
      "div",
      { class: "columns" },
      field(t("Word lengths"), lengths),
      field(t("Language"), language),
    ),
    phrase,
    field(t("Letters that missed"), missed),
    advice,
  );
}
