/** A player's rating, calendar of daily puzzles, past games and totals. */
/** @import {PastGame, PlayerRecords, ModeStanding} from "../types.js" */
import { ask } from "../core/connection.js";
import { bar, button, heading, linkButton, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, isoDate, languageName, percent, t, tc, tn } from "../core/locale.js";
import { hasScreen } from "../core/visit.js";
import { Calendar } from "../parts/calendar.js";
import { puzzleLanguage, puzzleLanguageField } from "../parts/choices.js";
import { faultsOf, opponentName, scoreLine } from "../parts/progress.js";
import { signed } from "../parts/result.js";
import { titleOf } from "../parts/titles.js";

const GRAPH = { width: 320, height: 130, left: 36, margin: 10, step: 50 };
const [GAMES_AT_FIRST, GAMES_A_REQUEST] = [8, 50];

/** @param {string} moment */
function dayOf(moment) {
  return new Date(moment).toLocaleDateString(hello.locale, { dateStyle: "medium" });
}

/** The duels are evenly spaced, whenever they were played. @param {PlayerRecords["ratings"]} points */
function ratingGraph(points) {
  const { width, height, left, margin, step } = GRAPH;
  const ratings = points.map(({ rating }) => Math.round(rating));
  const low = Math.floor(ratings.reduce((a, b) => Math.min(a, b)) / step) * step;
  const high = Math.floor(ratings.reduce((a, b) => Math.max(a, b)) / step + 1) * step;
  const x = (/** @type {number} */ n) =>
    left + ((width - left - margin) * n) / (ratings.length - 1);
  const y = (/** @type {number} */ rating) =>
    margin + ((height - 2 * margin) * (high - rating)) / (high - low);
  const line = ratings.map((rating, n) => `${x(n)},${y(rating)}`).join(" ");
  const [end, last] = [x(ratings.length - 1), ratings[ratings.length - 1]];
  const rules = [low, (low + high) / 2, high].map((rating) => [
    h("path", { class: "rule", d: `M${left} ${y(rating)}H${end}` }),
    h("text", { x: left - 5, y: y(rating) + 3.5 }, rating),
  ]);
  const days = new Set(
    [points[0], points[points.length - 1]].map(({ finished }) => dayOf(finished)),
  );
  const said = t("Your rating went from {first} to {last}.", { first: ratings[0], last });
  return h(
    "figure",
    { class: "graph" },
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": said },
      h("polygon", { points: `${left},${y(low)} ${line} ${end},${y(low)}` }),
      rules,
      h("polyline", { points: line }),
      h("circle", { cx: end, cy: y(last), r: 4 }),
    ),
    h(
      "figcaption",
      { class: "row spread faint" },
      [...days].map((day) => h("small", {}, day)),
    ),
  );
}

/** @param {PlayerRecords} records */
function ratingCard({ rating, ratings }) {
  const scale = Object.entries(hello.opponents).map(
    ([name, at]) => `${opponentName(name)}\u00a0${at}`,
  );
  return h(
    "section",
    { class: "card stack" },
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, t("Rating")),
      h("p", { class: "large" }, Math.round(rating)),
    ),
    ratings.length > 1
      ? ratingGraph(ratings)
      : h("p", {}, t("Play a few duels, and your rating is drawn here.")),
    h("small", { class: "faint" }, scale.join(" · ")),
  );
}

/** @param {PastGame} game */
function gameLine(game) {
  const { id, key, phrase, outcome, duel, opponent, ratingChange, canOpen } = game;
  const name = opponentName(opponent);
  const duels = new Map([
    ["won", t("won against {name}", { name })],
    ["lost", t("lost to {name}", { name })],
    ["drawn", t("drew with {name}", { name })],
  ]);
  const isFiction = game.mode.startsWith("fiction");
  const outcomes = new Map([
    ["won", "✓"],
    ["lost", "✕"],
  ]);
  const facts = [
    dayOf(game.finished),
    phrase && titleOf(game),
    outcome === "won" && !isFiction && faultsOf(game),
    duels.get(duel),
  ];
  const sign = {
    class: outcome === "won" ? "good" : "bad",
    role: "img",
    "aria-label": outcome === "won" ? t("Solved!") : t("Not solved."),
  };
  const content = [
    h("b", sign, outcomes.get(outcome) ?? "…"),
    h(
      "span",
      {},
      phrase ? verbatim(phrase, {}, "b") : h("b", {}, titleOf(game)),
      " ",
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    Boolean(ratingChange) &&
      h("b", { class: ratingChange > 0 ? "good" : "bad" }, signed(ratingChange)),
  ];
  const href = `#/${isFiction || !hasScreen("review") ? "game" : "review"}/${key}`;
  return h("li", { key: id }, canOpen ? h("a", { href }, content) : h("div", {}, content));
}

/** @param {ModeStanding} standing */
function standingCard({ mode, games, wins, streak, bestStreak, winsByMisses, duels }) {
  const [kind, language = "en"] = mode.split(" ");
  const figures = [
    [t("Games"), games],
    [tc("share of games", "Solved"), percent(games && wins / games)],
    [t("Streak"), streak],
    [t("Best streak"), bestStreak],
  ];
  const most = Math.max(...Object.values(winsByMisses));
  const spread = Object.entries(winsByMisses).map(([misses, count]) => {
    // In Fiction the guess that won is not among the misses.
    const name =
      kind === "fiction"
        ? tn("{count} guess", "{count} guesses", Number(misses) + 1)
        : faultsOf({ misses: Number(misses), hints: 0 });
    return h("li", {}, h("span", {}, name), bar(count / most), h("b", {}, count));
  });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, titleOf({ mode }), kind === "daily" && ` · ${languageName(language)}`),
    h(
      "dl",
      { class: "figures" },
      figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
    ),
    wins > 0 && h("ol", { class: "bars" }, spread),
    Object.entries(duels).map(([name, score]) =>
      h("small", { class: "faint" }, scoreLine(opponentName(name), score)),
    ),
  );
}

export async function records() {
  const path = `/records?today=${isoDate()}`;
  /** @type {PlayerRecords} */
  const all = await ask(path);
  const calendar = new Calendar(all.dailies, all.firstDay);
  const games = [...all.games];
  const state = {
    language: puzzleLanguage(),
    shown: GAMES_AT_FIRST,
    hasOlder: games.length >= GAMES_A_REQUEST,
  };

  async function showMore() {
    if (state.shown >= games.length) {
      /** @type {PlayerRecords} */
      const older = await ask(`${path}&before=${games[games.length - 1].id}`);
      games.push(...older.games);
      state.hasOlder = older.games.length >= GAMES_A_REQUEST;
    }
    state.shown = games.length;
  }

  return () => [
    heading(t("Your records")),
    h(
      "div",
      { class: "panels" },
      ratingCard(all),
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, t("Daily puzzle")),
        calendar.draw(state.language),
        h(
          "small",
          { class: "faint" },
          t("A day that you missed can still be played, as practice."),
        ),
        puzzleLanguageField(state),
      ),
    ),
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("Past games")),
      games.length === 0
        ? [h("p", {}, t("No games yet.")), linkButton(t("Play a duel"), "duel", "primary")]
        : h("ol", { class: "games" }, games.slice(0, state.shown).map(gameLine)),
      (state.shown < games.length || state.hasOlder) && button(t("Show more"), showMore),
    ),
    h("div", { class: "panels" }, all.standings.map(standingCard)),
  ];
}
