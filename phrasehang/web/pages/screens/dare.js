/** A dare goes out as a link, and the friend's result comes back as another. */
/** @import {View} from "../types.js" */
import { ask } from "../core/connection.js";
import { field, form, heading, linkButton, textInput } from "../core/controls.js";
import { h } from "../core/html.js";
import { isolated, t } from "../core/locale.js";
import { remembered } from "../core/storage.js";
import { aboutPuzzle, finishedTiles } from "../parts/board.js";
import { languageSelect, nameField, puzzleLanguage } from "../parts/choices.js";
import { LinkMaker } from "../parts/links.js";
import { opponentName } from "../parts/progress.js";
import { gameOf } from "../parts/result.js";
import { playDare } from "./play.js";

/** @param {string} [code] */
export function dare(code) {
  return code ? playDare(code) : newDare();
}

function newDare() {
  const state = { phrase: "", clue: "", name: remembered.get("name"), language: puzzleLanguage() };
  const link = new LinkMaker("dare", "/dares", () => ({ ...state }));
  return () => [
    heading(t("Dare a friend")),
    form(
      () => link.make(),
      field(t("Your phrase"), textInput(state, "phrase")),
      field(t("A clue, if you like"), textInput(state, "clue")),
      h(
        "div",
        { class: "columns" },
        nameField(state),
        field(t("Language"), languageSelect(state, false)),
      ),
      link.draw(),
    ),
  ];
}

/** The view is of the friend's game. @param {string} code */
export async function reply(code) {
  /** @type {View} */
  const view = await ask("/replies", { code });
  const { you: theirs, language } = view;
  const name = isolated(view.sender) || opponentName("");
  return () => [
    heading(
      theirs.won
        ? t("{name} solved your dare", { name })
        : t("{name} did not solve your dare", { name }),
    ),
    aboutPuzzle(view),
    finishedTiles(view),
    h("div", { class: "card result" }, gameOf(name, theirs, language)),
    h("div", { class: "row" }, linkButton(t("Send another dare"), "dare", "primary")),
  ];
}
