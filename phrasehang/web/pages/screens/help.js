/** The solver helps with a puzzle from elsewhere. */
/** @import {Advice} from "../types.js" */
import { ask, inWords } from "../core/connection.js";
import { button, field, heading, textInput } from "../core/controls.js";
import { h, redraw } from "../core/html.js";
import { hello, t } from "../core/locale.js";
import { rememberedInTab } from "../core/storage.js";
import { Left, visitSignal } from "../core/visit.js";
import { chancePanels } from "../parts/chances.js";
import { languageSelect, puzzleLanguage } from "../parts/choices.js";
import { Crossword } from "../parts/crossword.js";
import { BLANK } from "../parts/tiles.js";

const TYPING_MILLISECONDS = 250;
const NOTHING_KNOWN = { pattern: "", missed: "", category: "", clue: "" };

/** The solver knows its categories by their English names. @param {string} category */
function inEnglish(category) {
  return hello.categories.find((name) => t(name) === category) ?? category;
}

export function help() {
  const saved = JSON.parse(rememberedInTab.get("help") || "{}");
  /** @type {typeof NOTHING_KNOWN & {language: string}} */
  const puzzle = { ...NOTHING_KNOWN, language: puzzleLanguage(), ...saved };
  /** @type {{to: string, advice?: Advice, refusal?: string}} */
  let answer = { to: "" };
  let crossword = new Crossword(puzzle.pattern, changed);
  let [timer, isAsking] = [0, false];
  const signal = visitSignal();

  /** One question at a time, until the answer is to the puzzle as it stands. */
  async function advise() {
    if (isAsking) return;
    isAsking = true;
    while (answer.to !== JSON.stringify(puzzle) && !signal.aborted) {
      const to = JSON.stringify(puzzle);
      try {
        answer = puzzle.pattern.includes(BLANK)
          ? {
              to,
              advice: await ask("/advice", { ...puzzle, category: inEnglish(puzzle.category) }),
            }
          : { to };
      } catch (error) {
        if (!(error instanceof Left)) answer = { to, refusal: inWords(error) };
      }
    }
    isAsking = false;
    redraw();
  }

  function changed() {
    puzzle.pattern = crossword.pattern;
    rememberedInTab.set("help", JSON.stringify(puzzle));
    clearTimeout(timer);
    timer = setTimeout(advise, TYPING_MILLISECONDS);
  }

  function clear() {
    Object.assign(puzzle, NOTHING_KNOWN);
    crossword = new Crossword("", changed);
    changed();
  }

  advise();
  const watched = { input: changed };
  const lengths = { placeholder: "5 3'1 4", input: () => crossword.reshape() };
  const categories = () => hello.categories.map((name) => h("option", { value: t(name) }));
  return () => [
    h(
      "div",
      { class: "titles" },
      heading(t("Get help")),
      puzzle.pattern && button(t("Clear"), clear, { class: "small" }),
    ),
    !puzzle.pattern &&
      h(
        "p",
        { class: "faint" },
        t(
          "Give the length of each word, then type the letters that you know into the tiles. Type an apostrophe or a hyphen where it stands.",
        ),
      ),
    h(
      "div",
      { class: "pair" },
      field(t("Word lengths"), textInput(crossword, "lengths", lengths)),
      field(t("Letters that missed"), textInput(puzzle, "missed", watched)),
    ),
    crossword.draw(puzzle.language),
    h(
      "div",
      { "aria-live": "polite", "aria-busy": answer.to !== JSON.stringify(puzzle) },
      answer.advice && chancePanels(answer.advice, puzzle.language),
      answer.refusal && h("p", { class: "card warning" }, answer.refusal),
    ),
    h(
      "div",
      { class: "pair" },
      field(t("Category"), textInput(puzzle, "category", { ...watched, list: "categories" })),
      field(t("Language"), languageSelect(puzzle, false, watched)),
    ),
    h("datalist", { id: "categories" }, categories()),
    field(
      t("Clue"),
      textInput(puzzle, "clue", watched),
      !hello.readsClues && t("The solver reads a clue only where the host has a language model."),
    ),
  ];
}
