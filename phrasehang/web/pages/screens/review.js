/** A finished game, move by move, beside what the solver would have done. */
/** @import {Review, ReviewedMove, View} from "../types.js" */
import { ask } from "../core/connection.js";
import { bar, button, heading, unseen, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { percent, t } from "../core/locale.js";
import { goInstead } from "../core/visit.js";
import { aboutPuzzle, finishedTiles } from "../parts/board.js";
import { gameOf } from "../parts/result.js";
import { capital } from "../parts/tiles.js";

/** @param {ReviewedMove} move @param {ReviewedMove | undefined} before @param {string} language */
function comparison({ text, chance, best, bestChance, kind, isCostliest }, before, language) {
  const isBest =
    best.toLowerCase() === text.toLowerCase() || (chance !== null && chance >= bestChance - 0.005);
  const wasTime = [...best].length > 1;
  if (wasTime && kind !== "answer") {
    if (best === before?.best && !isCostliest) return t("It was still time to answer.");
    return t("It was time to answer: “{answer}” was {chance} likely.", {
      answer: best,
      chance: percent(bestChance),
    });
  }
  if (chance === null) return t("The solver had not thought of this.");
  if (isBest) return t("The solver has nothing better.");
  return t("The solver would try {guess} ({chance}).", {
    guess: wasTime ? `“${best}”` : capital(best, language),
    chance: percent(bestChance),
  });
}

/** @param {ReviewedMove} move @param {ReviewedMove | undefined} before @param {string} language */
function moveLine(move, before, language) {
  const { kind, text, hit, chance, isCostliest } = move;
  if (kind === "clue" || kind === "hint") {
    const said = kind === "clue" ? t("You asked for the clue.") : t("You asked for a hint.");
    return h(
      "li",
      { class: "faint" },
      h("span", { class: "badge", "aria-hidden": true }, "?"),
      h("p", {}, said),
    );
  }
  const sign = kind === "letter" ? capital(text, language) : hit ? "✓" : "✕";
  return h(
    "li",
    { class: isCostliest && "costliest" },
    h(
      "span",
      { class: `badge ${hit ? "hit" : "miss"}`, translate: "no" },
      sign,
      unseen(" ", hit ? t("hit") : t("miss")),
    ),
    h(
      "div",
      {},
      kind === "answer" && verbatim(text, {}, "b"),
      chance !== null && h("p", { class: "chance" }, bar(chance), percent(chance)),
      h(
        "p",
        {},
        isCostliest && h("b", {}, t("Your costliest move."), " "),
        comparison(move, before, language),
      ),
    ),
  );
}

/** @param {string} key */
export async function review(key = "") {
  const path = `/games/${encodeURIComponent(key)}`;
  /** @type {[View, Review]} */
  const [view, { moves, solver }] = [await ask(path), await ask(`${path}/review`)];
  const { language } = view;
  const back = () => (history.length > 1 ? history.back() : goInstead(`game/${key}`));
  return () => [
    h(
      "div",
      { class: "titles" },
      heading(t("Review")),
      button(t("Back"), back, { class: "small" }),
    ),
    aboutPuzzle(view),
    finishedTiles(view),
    h(
      "div",
      { class: "card versus" },
      gameOf(t("You"), view.you, language),
      gameOf(t("The solver"), solver, language),
    ),
    moves.length > 0 && [
      h(
        "p",
        { class: "faint" },
        t("Each bar is the chance that your guess had, as the solver saw it then."),
      ),
      h(
        "ol",
        { class: "moves" },
        moves.map((move, number) => moveLine(move, moves[number - 1], language)),
      ),
    ],
  ];
}
