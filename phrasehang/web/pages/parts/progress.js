/** How far each side has got, and what the sides are called. */
/** @import {Score, Side, View} from "../types.js" */
import { bar, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { isolated, t, tc, tn } from "../core/locale.js";

/** Any other name stays as it is. @param {string} name */
export function opponentName(name) {
  const names = new Map([
    ["matched", t("Rival")],
    ["gentle", t("Gentle")],
    ["fair", t("Fair")],
    ["tough", t("Tough")],
    ["expert", t("Expert")],
    ["your friend", t("Your friend")],
    ["", t("Your friend")],
  ]);
  return names.get(name) ?? isolated(name);
}

/** A friend may well be called `expert`. @param {View} view */
export function opponentOf({ duel, sender }) {
  return sender && duel?.opponent === sender
    ? isolated(sender)
    : opponentName(duel?.opponent ?? "");
}

/** @param {string} name @param {Score} score */
export function scoreLine(name, { won, lost, drawn }) {
  return t("Against {name}: won {won}, lost {lost}, drawn {drawn}", { name, won, lost, drawn });
}

/** The one way in which misses and hints are counted, on a page and in what is shared.
 * @param {{misses: number, hints: number}} side */
export function faultsOf({ misses, hints }) {
  const missed = tn("{count} miss", "{count} misses", misses);
  return hints ? `${missed} + ${tn("{count} hint", "{count} hints", hints)}` : missed;
}

/** @param {Side} side */
export function stateOf(side) {
  if (!side.over) return `${side.found}/${side.letters}`;
  return side.won ? `✓ ${tc("a player's state", "solved")}` : tc("a player's state", "out");
}

/** @param {Side} side */
export function crosses(side) {
  const marks = (/** @type {string} */ mark, /** @type {number} */ count) =>
    count > 3 ? `${mark}${count}` : mark.repeat(count);
  const named = { class: "misses", role: "img", "aria-label": faultsOf(side) };
  return h("span", named, marks("✕", side.misses), h("i", {}, marks("?", side.hints)));
}

/** A side's progress and misses, and none of its letters.
 * @param {string} name @param {Side | null} side */
export function lane(name, side) {
  return h(
    "div",
    { class: side ? "lane" : "lane is-waiting" },
    verbatim(name, {}, "b"),
    side && crosses(side),
    h("span", { class: "state" }, side ? stateOf(side) : t("getting ready…")),
    bar(side ? side.found / side.letters : 0),
  );
}
