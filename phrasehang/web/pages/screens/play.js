/** Playing alone: a duel, the daily puzzle, a friend's dare, or Fiction. */
/** @import {FictionView, View} from "../types.js" */
import { ask } from "../core/connection.js";
import {
  button,
  field,
  form,
  heading,
  linkButton,
  select,
  submitButton,
} from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, isoDate, languageName, t } from "../core/locale.js";
import { closeDialog, openDialog } from "../core/overlays.js";
import { share } from "../core/sharing.js";
import { remembered } from "../core/storage.js";
import { goInstead, hasScreen, onReturn, repeat, setAddress } from "../core/visit.js";
import { Board } from "../parts/board.js";
import { choiceFields, rememberedChoices } from "../parts/choices.js";
import { FictionBoard } from "../parts/fiction.js";
import { offerLink } from "../parts/links.js";
import { opponentName } from "../parts/progress.js";
import { resultCard, shareText } from "../parts/result.js";
import { showRulesOnce } from "../parts/rules.js";
import { titleOf } from "../parts/titles.js";

/**
 * The game of this kind that is under way, or else a new one.
 * @param {string} mode @param {{language?: string, date?: string, code?: string, again?: boolean}} more
 * @returns {Promise<View | FictionView>}
 */
function deal(mode, more = {}) {
  const opponent = remembered.get("opponent") || "matched";
  return ask("/games", {
    mode,
    ...rememberedChoices(more.language),
    opponent,
    today: isoDate(),
    ...more,
  });
}

/** A reload must show this game, even once it is over. @param {View | FictionView} view */
function atItsAddress(view) {
  setAddress(`game/${view.key}`);
  return screenFor(view);
}

/** @param {string} [language] */
export async function duel(language) {
  return atItsAddress(await deal("duel", language ? { language } : {}));
}

/** @param {string} [language] */
export async function fiction(language) {
  return atItsAddress(await deal("fiction", language ? { language } : {}));
}

/** Today's, or one that was missed. @param {string} [language] @param {string} [date] */
export async function daily(language, date) {
  return screenFor(await deal("daily", { ...(language && { language }), ...(date && { date }) }));
}

/** @param {string} code */
export async function playDare(code) {
  const again = async () => goInstead(`game/${(await deal("dare", { code, again: true })).key}`);
  return screenFor(await deal("dare", { code }), again);
}

/** @param {string} key */
export async function game(key = "") {
  return screenFor(await ask(`/games/${encodeURIComponent(key)}`));
}

/** @param {View | FictionView} view @param {() => unknown} [playAgain] */
function screenFor(view, playAgain) {
  if (view.kind === "fiction") return fictionScreen(view);
  const [board, openedOn] = [new Board(view), isoDate()];
  if (!view.outcome) showRulesOnce();
  onReturn(() => board.catchUp());
  repeat(async () => {
    const { duel, key } = board.view;
    if (duel && !duel.side && !duel.error) board.show(await ask(`/games/${key}`));
  });
  return () => {
    const { view } = board;
    const isDuel = view.day === null && view.mode !== "dare";
    const next = isDuel ? () => goInstead("duel") : undefined;
    const options = isDuel && button(t("Options"), () => chooseOptions(board), { class: "small" });
    const opening = view.unranked ? t("This game is practice, and does not count.") : undefined;
    const [foremost, ...others] = whatNext(view, next, playAgain);
    const ending = view.outcome && [
      resultCard(view),
      foremost,
      h("div", { class: "next" }, others),
      view.day !== null && countdown(view, openedOn),
    ];
    return [titles(view, factsOf(view), options), board.draw({ ending, opening, next })];
  };
}

/** @param {FictionView} view */
function fictionScreen(view) {
  const board = new FictionBoard(view, () => goInstead("fiction"));
  onReturn(() => board.catchUp());
  return () => [titles(view, [], board.rulesButton()), board.draw()];
}

/**
 * @param {View | FictionView} view @param {(string | false)[]} facts
 * @param {import("../core/html.js").Child} control
 */
function titles(view, facts, control) {
  const saysLanguage = view.kind === "fiction" || view.language !== hello.locale;
  const line = [saysLanguage && languageName(view.language), ...facts].filter(Boolean).join(" · ");
  return h(
    "div",
    { class: "titles" },
    h("div", {}, heading(titleOf(view)), h("p", { class: "faint" }, line)),
    control,
  );
}

/** @param {View} view */
function factsOf({ unranked, mode, streak, rating }) {
  if (unranked) return [t("Practice")];
  if (mode === "dare") return [];
  return [
    Boolean(streak) && t("{count} solved in a row", { count: streak ?? 0 }),
    rating !== null && `${t("Rating")}\u00a0${rating}`,
  ];
}

/** @param {View} view @param {(() => unknown) | undefined} next @param {() => unknown} [playAgain] */
function whatNext(view, next, playAgain) {
  const primary = { class: "primary" };
  // A friend would take a replay for a first try.
  const canSend = view.unranked !== "played before";
  const review = hasScreen("review") && linkButton(t("Review"), `review/${view.key}`);
  const dare = canSend && button(t("Dare a friend"), () => offerLink(view, false));
  const duel = hasScreen("duel") && linkButton(t("Play a duel"), "duel");
  if (next) return [button(t("Next puzzle"), next, primary), review, dare];
  if (view.day !== null) {
    return [button(t("Share"), () => share(shareText(view)), primary), review, dare, duel];
  }
  return [
    canSend && button(t("Send your result back"), () => offerLink(view, true), primary),
    linkButton(t("Dare them back"), "dare"),
    review,
    playAgain && button(t("Play it again"), playAgain),
    duel,
  ];
}

/** @param {View} view @param {string} openedOn the date on which the screen was opened */
function countdown({ unranked }, openedOn) {
  const now = new Date();
  if (unranked === "other day" || isoDate(now) !== openedOn) {
    return h(
      "p",
      {},
      button(t("Play today's puzzle"), () => goInstead("daily")),
    );
  }
  const midnight = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  const seconds = Math.floor((midnight.getTime() - now.getTime()) / 1000);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  const time = parts.map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":");
  return h(
    "p",
    { class: "countdown" },
    t("Next daily puzzle in"),
    " ",
    h("b", { role: "timer" }, time),
  );
}

/** @param {Board} board */
function chooseOptions(board) {
  const chosen = {
    ...rememberedChoices(board.view.language),
    opponent: remembered.get("opponent") || "matched",
  };
  const named = Object.entries(hello.opponents).map(([name, rating]) => [
    name,
    `${opponentName(name)} (${rating})`,
  ]);
  const opponents = [["matched", t("A rival as strong as you")], ...named, ["none", t("Nobody")]];
  // Each language has a duel of its own, so a change of language leaves this one to come back to.
  const mustWait = () =>
    board.view.number > 0 && !board.view.outcome && chosen.language === board.view.language;
  const apply = () => {
    for (const [name, value] of Object.entries(chosen)) remembered.set(name, value);
    if (mustWait()) closeDialog();
    else goInstead("duel");
  };
  openDialog(t("Options"), () =>
    form(
      apply,
      h(
        "div",
        { class: "columns" },
        choiceFields(chosen),
        field(t("Opponent"), select(chosen, "opponent", opponents)),
      ),
      submitButton(mustWait() ? t("Use from the next puzzle") : t("Next puzzle")),
    ),
  );
}
