/** What each kind of game is called. */
import { isolated, t } from "../core/locale.js";

/** @param {{mode: string, day?: number | null, sender?: string}} game */
export function titleOf({ mode, day, sender }) {
  if (typeof day === "number") return t("Daily puzzle #{number}", { number: day });
  if (sender) return t("A dare from {name}", { name: isolated(sender) });
  const titles = new Map([
    ["play", t("Duel")],
    ["duel", t("Duel")],
    ["daily", t("Daily puzzle")],
    ["dare", t("A dare")],
    ["fiction", t("Fiction")],
    ["room", t("A room")],
    ["study", t("A lesson")],
    ["lesson", t("A lesson")],
    ["practice", t("Practice")],
  ]);
  return titles.get(mode.split(" ")[0]) ?? t("Other games");
}
