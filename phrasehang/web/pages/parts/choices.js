/** The controls that choose a language, a pack and a level. */
import { field, fill, h, optionsOf, select, textInput } from "../dom.js";
import { hello, languageName, puzzleLanguage, remembered, t } from "../locale.js";

/** @param {boolean} needsPuzzles @param {string} [chosen] */
export function languageSelect(needsPuzzles, chosen = puzzleLanguage()) {
  const options = hello.languages
    .filter(({ hasPuzzles }) => hasPuzzles || !needsPuzzles)
    .map(({ code }) => [code, languageName(code)])
    .sort((one, other) => one[1].localeCompare(other[1], hello.locale));
  return select(options, chosen);
}

/** The name that this browser's visitor last gave. */
export function nameInput() {
  const input = textInput({
    maxlength: 40,
    autocapitalize: "words",
    value: remembered.get("name"),
  });
  input.addEventListener("input", () => remembered.set("name", input.value));
  return input;
}

/** The choices that were made last, as far as they suit the language. */
export function rememberedChoices() {
  return puzzleChoices().chosen();
}

export function puzzleChoices() {
  const language = languageSelect(true);
  const [pack, level] = [h("select"), h("select")];
  const clueKinds = [
    ["own", t("In the puzzle's language")],
    ["translation", t("The English translation")],
    ["both", t("Both")],
  ];
  const clues = select(clueKinds, remembered.get("clues"));
  const cluesField = field(t("Clues"), clues);

  function offerPacks() {
    const packs = Object.entries(
      hello.languages.find((each) => each.code === language.value)?.packs ?? {},
    );
    const isForLearners = packs.length > 0 && language.value !== "en";
    const named = packs.map(([name, label]) => [name, t(label)]);
    const all = [["mixed", t("A bit of everything")], ...named, ["words", t("Single words")]];
    fill(pack, optionsOf(all, remembered.get("pack")));
    cluesField.hidden = !isForLearners;
    offerLevels();
  }

  function offerLevels() {
    const hasLearnerLevels = !cluesField.hidden && pack.value !== "words";
    const levels = hasLearnerLevels
      ? ["A1", "A2", "B1", "B2", "C1"].map((name) => [name, name])
      : Object.entries({ easy: t("Easy"), medium: t("Medium"), hard: t("Hard") });
    fill(level, optionsOf([["", t("Any")], ...levels], level.value || remembered.get("level")));
  }

  language.addEventListener("change", offerPacks);
  pack.addEventListener("change", offerLevels);
  offerPacks();
  return {
    language,
    fields: [field(t("Pack"), pack), field(t("Level"), level), cluesField],
    chosen: () => ({
      language: language.value,
      pack: pack.value,
      level: level.value,
      clues: clues.value,
    }),
  };
}
