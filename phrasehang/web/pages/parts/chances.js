/** What the solver makes of a board. */
/** @import {Chance, Advice} from "../types.js" */
import { bar, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { percent, t } from "../core/locale.js";
import { capital } from "./tiles.js";

/** @param {Advice} advice */
function likeliestPhrases({ phrases, unfitting }) {
  const lines = phrases.map(({ text, chance }) =>
    h("li", {}, verbatim(text, {}, "b"), bar(chance), h("span", {}, percent(chance))),
  );
  const numbers = unfitting.join(", ");
  const nothingFits =
    unfitting.length > 0 &&
    (unfitting.length === 1
      ? t("No word that the solver knows fits word {number}.", { number: numbers })
      : t("No word that the solver knows fits words {numbers}.", { numbers }));
  return [
    nothingFits && h("p", { class: "bad" }, nothingFits),
    lines.length > 0
      ? h("ol", { class: "bars of-phrases" }, lines)
      : !nothingFits && h("p", { class: "faint" }, t("Too many to tell yet.")),
  ];
}

/** The solver's own choice comes first, and is not always the likeliest letter.
 * @param {Chance[]} letters @param {string} language */
function whyNotTheLikeliest([chosen, ...others], language) {
  const likelier = others.find(({ chance }) => chance > chosen.chance);
  if (!likelier || percent(likelier.chance) === percent(chosen.chance)) return null;
  const said = t("{likelier} is likelier, but looking ahead, {chosen} wins more often.", {
    likelier: capital(likelier.text, language),
    chosen: capital(chosen.text, language),
  });
  return h("small", { class: "faint" }, said);
}

/** @param {Advice} advice @param {string} language */
export function chancePanels(advice, language) {
  const letter = (/** @type {Chance} */ { text, chance }) =>
    h("li", {}, verbatim(capital(text, language), { class: "badge" }, "b"), " ", percent(chance));
  return h(
    "div",
    { class: "card chances" },
    advice.letters.length > 0 &&
      h(
        "section",
        {},
        h("h2", {}, t("Best letters")),
        h("ol", { class: "letters" }, advice.letters.map(letter)),
        whyNotTheLikeliest(advice.letters, language),
      ),
    h("section", {}, h("h2", {}, t("Likeliest phrases")), likeliestPhrases(advice)),
  );
}
