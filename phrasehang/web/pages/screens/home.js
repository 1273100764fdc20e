/** The first page, and a player's records. */
/** @import {Score, Visit} from "../types.js" */
import { field, fill, form, h, heading, textInput } from "../dom.js";
import { hello, languageName, opponentName, percent, remembered, t } from "../locale.js";
import { languageSelect } from "../parts/choices.js";
import { bar } from "../parts/progress.js";
import { tiles } from "../parts/tiles.js";
import { ask } from "../server.js";

const LONGEST_ROOM_CODE = 6;
const LONGEST_LESSON_CODE = 8;

/** @param {string} screen @param {string} sign @param {string} title @param {string} about */
function door(screen, sign, title, about) {
  return h(
    "a",
    { class: `door ${screen}`, href: `#/${screen}` },
    h("span", { class: "sign", "aria-hidden": "true" }, sign),
    h("span", {}, h("b", {}, title), h("small", {}, about)),
  );
}

/** One box takes a room's code, a lesson's or a dare. */
function codeForm() {
  const input = textInput({ required: true, maxlength: 8000, autocapitalize: "characters" });
  const go = () => {
    const code = input.value.replace(/\s/g, "");
    const kind =
      code.length <= LONGEST_ROOM_CODE
        ? "room"
        : code.length <= LONGEST_LESSON_CODE
          ? "lesson"
          : "dare";
    const link = code.match(/#\/(room|lesson|dare)\/\w+/);
    location.hash = link
      ? link[0]
      : `#/${kind}/${encodeURIComponent(kind === "dare" ? input.value : code)}`;
  };
  const row = h(
    "div",
    { class: "row joined" },
    field(t("Got a code?"), input),
    h("button", { class: "primary" }, t("Join")),
  );
  return form(go, row);
}

/** @param {Visit} visit */
export function home({ page }) {
  const language = languageSelect(true);
  language.addEventListener("change", () => remembered.set("language", language.value));
  const logo = tiles("phr_se h_ng", "en");
  logo.ariaHidden = "true";
  const hosting = [
    door("host", "#", t("Host a room"), t("Everyone races on the same puzzle.")),
    door("teach", "✎", t("Lessons"), t("Hand out a word list, and see the results.")),
  ];
  fill(
    page,
    h("div", { class: "phrase logo" }, logo),
    heading(t("Hangman with whole phrases")),
    h(
      "div",
      { class: "doors main-doors" },
      door("duel", "▶", t("Play a duel"), t("Against a rival as strong as you.")),
      door(
        "daily",
        String(new Date().getDate()),
        t("Daily puzzle"),
        t("The same for everyone today."),
      ),
    ),
    h("div", { class: "columns" }, field(t("Language of the puzzles"), language), codeForm()),
    h(
      "div",
      { class: "doors" },
      hello.isHost && hosting,
      door("dare", "→", t("Dare a friend"), t("Send your own phrase as a link.")),
      door("stump", "!", t("Stump the solver"), t("Type a phrase, and watch it think.")),
      door("help", "?", t("Get help"), t("With a puzzle from elsewhere.")),
      door("fiction", "≠", "Fiction", t("Find the word. Every clue holds a lie.")),
      door("records", "★", t("Your records"), t("Rating, streaks and duels.")),
    ),
  );
}

/**
 * @typedef {object} Standing
 * @property {string} mode
 * @property {number} games
 * @property {number} wins
 * @property {number} streak
 * @property {number} best_streak
 * @property {Record<string, number>} wins_by_misses
 * @property {Record<string, Score>} duels
 */

/** @param {string} mode */
function modeName(mode) {
  const [kind, language] = mode.split(" ");
  if (kind === "daily") return `${t("Daily puzzle")} · ${languageName(language ?? "en")}`;
  const names = {
    play: t("Duels"),
    dare: t("Dares"),
    room: t("Rooms"),
    practice: t("Practice"),
    study: t("Lessons"),
  };
  return new Map(Object.entries(names)).get(mode) ?? mode[0].toUpperCase() + mode.slice(1);
}

/** @param {string} name @param {Score} score */
export function scoreLine(name, score) {
  return t("Against {name}: won {won}, lost {lost}, drawn {drawn}", {
    name: opponentName(name),
    ...score,
  });
}

/** @param {Standing} standing */
function standingCard({ mode, games, wins, streak, best_streak, wins_by_misses, duels }) {
  const figures = [
    [t("Games"), games],
    [t("Solved"), percent(wins / games)],
    [t("Streak"), streak],
    [t("Best streak"), best_streak],
  ];
  const isFiction = mode === "fiction"; // the guess that won is not among its misses
  const most = Math.max(...Object.values(wins_by_misses));
  const spread = Object.entries(wins_by_misses).map(([misses, count]) =>
    h(
      "li",
      {},
      h("b", {}, Number(misses) + Number(isFiction)),
      bar(count / most),
      h("span", {}, count),
    ),
  );
  return h(
    "section",
    { class: "card chances of-letters" },
    h("h2", {}, modeName(mode)),
    h(
      "dl",
      { class: "figures" },
      figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
    ),
    wins > 0 && [
      h("h3", {}, isFiction ? t("Wins, by guesses") : t("Wins, by misses")),
      h("ol", {}, spread),
    ],
    Object.entries(duels).map(([name, score]) =>
      h("p", { class: "faint" }, scoreLine(name, score)),
    ),
  );
}

/** @param {Visit} visit */
export async function records({ page }) {
  page.append(heading(t("Your records")));
  /** @type {{rating: number, standings: Standing[]}} */
  const { rating, standings } = await ask("/records");
  const scale = Object.entries(hello.opponents).map(([name, at]) => `${opponentName(name)} ${at}`);
  page.append(
    h(
      "section",
      { class: "card centred" },
      h("h2", {}, t("Rating")),
      h("p", { class: "large" }, rating),
      h("p", { class: "faint" }, scale.join(" · ")),
    ),
    ...(standings.length ? standings.map(standingCard) : [h("p", {}, t("No games yet."))]),
  );
}
