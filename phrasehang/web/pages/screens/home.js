/** The first page. */
/** @import {JoinedClass, OpenGame} from "../types.js" */
import { ask } from "../core/connection.js";
import {
  field,
  form,
  heading,
  icon,
  linkButton,
  submitButton,
  textInput,
  verbatim,
} from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, languageName, t } from "../core/locale.js";
import { remembered } from "../core/storage.js";
import { go, hasScreen } from "../core/visit.js";
import { puzzleLanguage, puzzleLanguageField } from "../parts/choices.js";
import { ICONS } from "../parts/icons.js";
import { tiles } from "../parts/tiles.js";
import { titleOf } from "../parts/titles.js";

/** @param {string} screen @param {string} sign @param {string} title @param {string} about */
function door(screen, sign, title, about) {
  return (
    hasScreen(screen) &&
    h(
      "a",
      { class: `door ${screen}`, href: `#/${screen}` },
      h("span", { class: "sign" }, icon(sign)),
      h("span", {}, h("b", {}, title), " ", h("small", {}, about)),
    )
  );
}

/** Each kind of code has a screen of its name. @param {string} text */
async function openCode(text) {
  /** @type {{kind: string, code: string}} */
  const { kind, code } = await ask("/codes", { text });
  go(`${kind}/${encodeURIComponent(code)}`);
}

/** @param {OpenGame[]} games */
function unfinished(games) {
  const links = games.map((game) =>
    linkButton(`${titleOf(game)} · ${languageName(game.language)}`, `game/${game.key}`, "small"),
  );
  return (
    links.length > 0 && h("div", { class: "row unfinished" }, h("b", {}, t("Carry on:")), links)
  );
}

/** The way back to each class that this browser is signed in to. @param {JoinedClass[]} joined */
function ownClasses(joined) {
  const links = joined.map(({ name, page }) =>
    linkButton(verbatim(name), `${page.kind}/${page.code}`, "small"),
  );
  return (
    links.length > 0 && h("div", { class: "row unfinished" }, h("b", {}, t("Your lessons:")), links)
  );
}

export async function home() {
  const state = { language: puzzleLanguage(), code: "" };
  /** @type {{games: OpenGame[]}} */
  const { games } = await ask("/games");
  /** @type {JoinedClass[]} */
  const joined = hasScreen("class") ? await ask("/pupils/classes") : [];
  const input = () => remembered.set("language", state.language);
  const codeRow = () =>
    h(
      "div",
      { class: "joined" },
      field(t("Got a code?"), textInput(state, "code")),
      submitButton(t("Open"), { class: "" }),
    );
  return () => [
    h("div", { class: "logo", "aria-hidden": true }, tiles(["phr_se h_ng"], "en")),
    heading(t("Hangman with whole phrases")),
    h(
      "div",
      { class: "doors main-doors" },
      door("duel", ICONS.play, t("Play a duel"), t("Against a rival as strong as you.")),
      door("daily", ICONS.calendar, t("Daily puzzle"), t("The same for everyone today.")),
    ),
    unfinished(games),
    ownClasses(joined),
    h(
      "div",
      { class: "columns" },
      puzzleLanguageField(state, { input }),
      form(() => openCode(state.code), codeRow()),
    ),
    h(
      "div",
      { class: "doors" },
      door("dare", ICONS.send, t("Dare a friend"), t("Send your own phrase as a link.")),
      door("fiction", ICONS.unequal, t("Fiction"), t("Find the word. Every clue holds a lie.")),
      door("stump", ICONS.chip, t("Stump the solver"), t("Type a phrase, and watch it think.")),
      door("help", ICONS.bulb, t("Get help"), t("With a puzzle from elsewhere.")),
      door("records", ICONS.chart, t("Your records"), t("Rating, streaks and duels.")),
      hello.isHost && [
        door("host", ICONS.people, t("Host a room"), t("Everyone races on the same puzzle.")),
        door("teach", ICONS.book, t("Lessons"), t("Hand out a word list, and see the results.")),
      ],
    ),
  ];
}
