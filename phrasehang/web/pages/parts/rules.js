/** The rules, on one card. */
import { button } from "../core/controls.js";
import { h } from "../core/html.js";
import { t } from "../core/locale.js";
import { closeDialog, openDialog } from "../core/overlays.js";
import { remembered } from "../core/storage.js";
import { hasScreen } from "../core/visit.js";
import { tiles } from "./tiles.js";

export function showRules() {
  remembered.set("knows the rules", "yes");
  const lines = [
    t("Guess the phrase letter by letter. Each miss costs a try."),
    t("Know it already? Type it into the tiles. A wrong answer is one miss."),
    hasScreen("duel") &&
      t("In a duel, fewer misses win, then fewer moves. A clue or a hint counts as a miss."),
  ].filter(Boolean);
  openDialog(t("How to play"), () => [
    h("div", { "aria-hidden": true, class: "sample" }, tiles(["phr_se h_ng"], "en")),
    h(
      "ol",
      { class: "rules" },
      lines.map((line) => h("li", {}, line)),
    ),
    button(t("Got it"), closeDialog, { class: "primary" }),
  ]);
}

export function showRulesOnce() {
  if (!remembered.get("knows the rules")) showRules();
}
