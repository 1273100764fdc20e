/** The controls that choose a language, a pack and a level, and that ask for a name. */
/** @import {Attributes} from "../core/html.js" */
import { field, select, textInput } from "../core/controls.js";
import { hello, languageName, t, tc } from "../core/locale.js";
import { remembered } from "../core/storage.js";

/** @typedef {{language: string, pack: string, level: string, clues: string}} Choices */

/** The language of the puzzles: the pages' own, until another is chosen. */
export function puzzleLanguage() {
  const offered = hello.languages.filter((each) => each.hasPuzzles).map((each) => each.code);
  const wanted = [remembered.get("language"), hello.locale, "en"];
  return wanted.find((code) => offered.includes(code)) ?? offered[0];
}

/**
 * @param {{language: string}} state
 * @param {boolean} needsPuzzles @param {Attributes} [attributes]
 */
export function languageSelect(state, needsPuzzles, attributes) {
  const options = hello.languages
    .filter(({ hasPuzzles }) => hasPuzzles || !needsPuzzles)
    .map(({ code }) => [code, languageName(code)])
    .sort((one, other) => one[1].localeCompare(other[1], hello.locale));
  return select(state, "language", options, attributes);
}

/** Nothing, on a site that has only one.
 * @param {{language: string}} state @param {Attributes} [attributes] */
export function puzzleLanguageField(state, attributes) {
  const isChoice = hello.languages.filter((each) => each.hasPuzzles).length > 1;
  return isChoice && field(t("Language of the puzzles"), languageSelect(state, true, attributes));
}

/** Start `state.name` as `remembered.get("name")`.
 * @param {{name: string}} state @param {Attributes} [attributes] */
export function nameField(state, attributes = {}) {
  const change = () => remembered.set("name", state.name);
  const input = textInput(state, "name", { autocapitalize: "words", change, ...attributes });
  return field(t("Your name"), input);
}

/** What can be chosen beside the language and the pack that are. @param {Choices} choices */
function optionsFor({ language, pack }) {
  const offered = hello.languages.find(({ code }) => code === language);
  const packs = Object.entries(offered?.packs ?? {});
  const isForLearners = packs.length > 0 && language !== "en";
  const levels =
    isForLearners && pack !== "words"
      ? ["A1", "A2", "B1", "B2", "C1"].map((name) => [name, name])
      : Object.entries({ easy: t("Easy"), medium: t("Medium"), hard: t("Hard") });
  const clues = [
    ["own", t("In the puzzle's language")],
    ["translation", t("The English translation")],
    ["both", t("Both")],
  ];
  return {
    pack: [
      ["mixed", t("A bit of everything")],
      ...packs.map(([name, label]) => [name, t(label)]),
      ...(offered?.hasWords ? [["words", t("Single words")]] : []),
    ],
    level: [["", tc("level", "Any")], ...levels],
    clues: isForLearners ? clues : clues.slice(0, 1),
  };
}

/** Put the usual choice in place of each that is not on offer. @param {Choices} choices */
function settle(choices) {
  for (const name of /** @type {const} */ (["pack", "level", "clues"])) {
    const values = optionsFor(choices)[name].map(([value]) => value);
    if (!values.includes(choices[name])) choices[name] = values[0];
  }
  return choices;
}

/** The choices that were made last, as far as they suit the language. */
export function rememberedChoices(language = puzzleLanguage()) {
  const [pack, level, clues] = ["pack", "level", "clues"].map(remembered.get);
  return settle({ language, pack, level, clues });
}

/** @param {Choices} choices */
export function choiceFields(choices) {
  const options = optionsFor(choices);
  const settling = { input: () => settle(choices) };
  return [
    puzzleLanguageField(choices, settling),
    options.pack.length > 1 && field(t("Pack"), select(choices, "pack", options.pack, settling)),
    field(t("Level"), select(choices, "level", options.level)),
    options.clues.length > 1 && field(t("Clues"), select(choices, "clues", options.clues)),
  ];
}
