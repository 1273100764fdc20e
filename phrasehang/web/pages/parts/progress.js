/** How far each side has got, and the solver's chances, as bars. */
/** @import {Advice, Chance, Place, Side} from "../types.js" */
import { h } from "../dom.js";
import { opponentName, percent, t } from "../locale.js";

/** @param {number} share */
export function bar(share) {
  return h("span", { class: "bar", "aria-hidden": "true" }, h("span", { "--share": share }));
}

/** @param {Side} side */
function stateOf(side) {
  if (!side.over) return `${side.found}/${side.letters}`;
  return side.won ? `✓ ${t("solved")}` : `✗ ${t("out")}`;
}

/** @param {Side} side */
function missesOf(side) {
  const label = t("Misses: {count}", { count: side.misses });
  const crosses = side.misses > 3 ? `✕${side.misses}` : "✕".repeat(side.misses);
  return h("span", { class: "misses", role: "img", "aria-label": label }, crosses);
}

/** A side's progress and misses, and none of its letters.
 * @param {string} name @param {Side | null} side */
export function lane(name, side) {
  return h(
    "div",
    { class: "lane" },
    h("b", {}, name),
    side && missesOf(side),
    h("span", { class: "state" }, side ? stateOf(side) : t("getting ready…")),
    bar(side ? side.found / side.letters : 0),
  );
}

/** @param {Place[]} places @param {(place: Place) => Node | false} [control] */
export function scoreboard(places, control) {
  const lines = places.map((place) =>
    h(
      "li",
      { class: place.side?.won ? "has-won" : "" },
      h("span", { class: "rank" }, place.rank),
      h(
        "div",
        { class: "lane" },
        h("b", {}, place.isSolver ? `⚙ ${opponentName(place.name)}` : place.name),
        place.side && missesOf(place.side),
        place.side && h("span", { class: "state" }, stateOf(place.side)),
        place.side && bar(place.side.found / place.side.letters),
      ),
      h(
        "span",
        { class: "points" },
        place.points,
        place.gained > 0 && h("small", {}, `+${place.gained}`),
      ),
      control?.(place),
    ),
  );
  return h("ol", { class: "scoreboard", "aria-label": t("Scores") }, lines);
}

/** @param {string} title @param {Chance[]} options @param {string} kind */
function chances(title, options, kind) {
  const lines = options.map(({ text, chance }) =>
    h("li", {}, h("b", {}, text), bar(chance), h("span", {}, percent(chance))),
  );
  const none = h("p", { class: "faint" }, t("Too many to tell yet."));
  return h(
    "section",
    { class: `card chances ${kind}` },
    h("h2", {}, title),
    lines.length ? h("ol", {}, lines) : none,
  );
}

/** @param {Advice} advice */
export function advicePanels(advice) {
  return h(
    "div",
    { class: "columns" },
    chances(t("Best letters"), advice.letters, "of-letters"),
    chances(t("Likeliest phrases"), advice.phrases, "of-phrases"),
  );
}
