/** How a finished game went: who took the duel and why, and the text to share. */
/** @import {Duel, Side, View} from "../types.js" */
import { unseen, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, languageName, t, tc, tn } from "../core/locale.js";
import { publicLinkTo } from "../core/sharing.js";
import { faultsOf, opponentOf, scoreLine } from "./progress.js";
import { capital } from "./tiles.js";

const SQUARES_A_ROW = 12;
/** No duel moves a settled rating this far. */
const UNSETTLED_CHANGE = 60;

/** Each guess, marked as a hit or a miss.
 * @param {Pick<Side, "guesses" | "hits">} side @param {string} language */
export function chips({ guesses, hits }, language) {
  const items = guesses.map((guess, number) => {
    const isHit = hits[number];
    const answer = isHit ? `✓ ${tc("noun", "Answer")}` : guess;
    return h(
      "li",
      { class: isHit ? "hit" : "miss" },
      verbatim([...guess].length === 1 ? capital(guess, language) : answer),
      unseen(" ", isHit ? t("hit") : t("miss")),
    );
  });
  return h("ol", { class: "chips" }, items);
}

/** @param {string} name @param {Side} side @param {string} language */
export function gameOf(name, side, language) {
  const moves = tn("{count} move", "{count} moves", side.hits.length);
  const counts = `${faultsOf(side)} · ${moves}`.replace(/(\d) /g, "$1\u00a0");
  return h(
    "div",
    { class: "game-of" },
    verbatim(name, {}, "b"),
    h("small", {}, counts),
    chips(side, language),
  );
}

/** @param {Duel} duel @param {Side} one @param {Side} other */
export function reasonFor({ reason }, one, other) {
  const hasHints = one.hints + other.hints > 0;
  return {
    solved: t("Only one side solved it."),
    misses: hasHints ? t("Fewer misses win, and a hint counts as one.") : t("Fewer misses win."),
    moves: t("The misses are level, so fewer moves win."),
    letters: t("Nobody solved it, so more letters found win."),
    "": one.won
      ? t("Misses and moves are level.")
      : t("Nobody solved it, and both found as many letters."),
  }[reason];
}

/** @param {number} change */
export function signed(change) {
  return `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
}

/** The two games side by side, and what settled it; or the player's game alone. @param {View} view */
export function resultCard(view) {
  const { you, duel, language, rating, ratingChange } = view;
  const yours = gameOf(t("You"), you, language);
  const name = opponentOf(view);
  const isOut = !you.won && view.triesLeft === 0 && you.misses > 0;
  if (!duel?.side || !duel.outcome) {
    const isPlaying = duel && !duel.error && view.outcome !== "unfinished";
    return h(
      "div",
      { class: "card result" },
      view.outcome === "lost" && h("p", {}, isOut ? t("You ran out of tries.") : t("You gave up.")),
      yours,
      isPlaying &&
        h("p", { class: "faint", role: "status" }, t("{name} has not finished yet.", { name })),
      duel?.error && h("p", { class: "faint" }, t("The solver cannot judge this puzzle.")),
    );
  }
  const said = {
    won: t("You take the duel"),
    lost: t("{name} takes the duel", { name }),
    drawn: t("The duel is a draw"),
  };
  const change = h("b", { class: ratingChange > 0 ? "good" : "bad" }, signed(ratingChange));
  return h(
    "div",
    { class: `card result ${duel.outcome}` },
    h(
      "div",
      { role: "status" },
      h("h3", {}, said[duel.outcome]),
      h("p", {}, reasonFor(duel, you, duel.side)),
    ),
    h("div", { class: "versus" }, yours, gameOf(name, duel.side, language)),
    ratingChange !== 0 && h("p", {}, t("Rating"), " ", h("b", {}, rating), " ", change),
    Math.abs(ratingChange) >= UNSETTLED_CHANGE &&
      h("small", { class: "faint" }, t("A new rating moves fast, then settles.")),
    duel.score && h("p", { class: "faint" }, scoreLine(name, duel.score)),
  );
}

/** Whether each move hit, and nothing of the phrase. @param {View} view */
export function shareText(view) {
  const { you, duel, day, language, streak, unranked } = view;
  const summary = (/** @type {Side} */ side) => (side.won ? faultsOf(side) : t("not solved"));
  const squares = you.hits.map((hit) => (hit ? "🟩" : "❌"));
  const rows = [];
  while (squares.length > 0) rows.push(squares.splice(0, SQUARES_A_ROW).join(""));
  const isUsual = language === "en" && hello.locale === "en";
  const title = [
    "phrasehang",
    day !== null && `#${day}`,
    !isUsual && `(${languageName(language)})`,
  ];
  const score = (/** @type {string} */ name, /** @type {Side} */ side) =>
    t("{name}: {result}", { name, result: summary(side) });
  return [
    title.filter(Boolean).join(" "),
    ...rows,
    score(t("Me"), you),
    duel?.side && score(opponentOf(view), duel.side),
    unranked ? t("Practice") : streak && `${t("Streak")} ${streak}`,
    !unranked && publicLinkTo(`daily/${language}`),
  ]
    .filter(Boolean)
    .join("\n");
}
