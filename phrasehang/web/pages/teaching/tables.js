/** The three views of a lesson's results: by pupil, the hardest entries, and each against each. */
/** @import {Card, Mark} from "../types.js" */
/** @import {Pager} from "./common.js" */
/** @import {Markbook, Task} from "./markbook.js" */
/** @import {Register} from "./pupil-dialog.js" */
import { bar, unseen, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { t, tc, tn } from "../core/locale.js";
import { capital } from "../parts/tiles.js";
import { columnHeading, dayInWords, scrolling, solvedShare, statusOf } from "./common.js";
import { keyOf } from "./markbook.js";
import { pupilButton } from "./pupil-dialog.js";

const HARDEST_SHOWN = 10;
const FEW_PUPILS = 6; // the names of more are set upright

/** How many have finished, and how many have not. @param {Markbook} book */
export function tally(book) {
  const marks = book.pupils.map(({ id }) => book.markOf(id));
  /** @param {string} label @param {string} looks @param {(mark: Mark) => boolean} isCounted */
  const figure = (label, looks, isCounted) =>
    h("div", { class: looks }, h("dt", {}, label), h("dd", {}, marks.filter(isCounted).length));
  return h(
    "dl",
    { class: "tally" },
    figure(tc("homework", "Finished"), "finished", ({ status }) => status === "finished"),
    figure(tc("homework", "Begun"), "begun", ({ status }) => status === "begun"),
    figure(tc("homework", "Not begun"), "not-begun", ({ status }) => status === "not begun"),
    book.isOverdue && figure(tc("homework", "Late"), "owed", ({ isLate }) => isLate),
  );
}

/** @param {Markbook} book @param {Register} register */
export function pupilsTable(book, register) {
  const labels = [
    t("Name"),
    t("Status"),
    tc("count", "Solved"),
    t("Right first time"),
    t("Games"),
    t("Last played"),
  ];
  const rows = book.pupils.map((pupil) => {
    const mark = book.markOf(pupil.id);
    const cells = mark.played
      ? [mark.wonFirst, mark.games, dayInWords(mark.played)]
      : ["–", "–", "–"];
    return h(
      "tr",
      { key: pupil.id },
      h("th", { scope: "row" }, pupilButton(pupil, register)),
      [statusOf(mark), solvedShare(mark), ...cells].map((cell) => h("td", {}, cell)),
    );
  });
  const head = h("thead", {}, h("tr", {}, labels.map(columnHeading)));
  return [
    scrolling(t("Pupils"), h("table", {}, head, h("tbody", {}, rows)), "marks"),
    h("p", { class: "faint" }, t("A pupil has finished once they have solved every entry.")),
  ];
}

/** @param {Task} task */
function nameOf({ entry: { phrase, clue }, isReversed }) {
  const [secret, shown] = isReversed ? [clue, phrase] : [phrase, clue];
  return h("span", { class: "task" }, verbatim(secret, {}, "b"), " ", verbatim(shown, {}, "small"));
}

/** @param {Markbook} book */
export function hardestOf(book) {
  return book.tasks.slice(0, HARDEST_SHOWN).filter(({ lostBy, misses }) => lostBy + misses > 0);
}

/** @param {string} label @param {[string, number][]} made each with its number of pupils */
function mistakeList(label, made) {
  const items = made.map(([text, count]) =>
    h("li", {}, verbatim(text), count > 1 && h("small", {}, ` ×${count}`)),
  );
  return (
    items.length > 0 && h("div", { class: "mistakes" }, h("span", {}, label), h("ul", {}, items))
  );
}

/** @param {Markbook} book */
export function hardestList(book) {
  const { language, clueLanguage } = book.sheet.lesson;
  const items = hardestOf(book).map((task) => {
    const key = keyOf(task.entry.id, task.isReversed);
    const { letters = [], answers = [] } = book.mistakes.get(key) ?? {};
    const its = task.isReversed ? clueLanguage : language;
    const lostBy = tn(
      "Lost by {lost} of {count} pupil",
      "Lost by {lost} of {count} pupils",
      task.cards.size,
      { lost: task.lostBy },
    );
    return h(
      "li",
      { key, class: "card" },
      nameOf(task),
      task.lostBy > 0 &&
        h("span", { class: "lost-by" }, lostBy, bar(task.lostBy / task.cards.size)),
      mistakeList(
        t("Wrong letters"),
        letters.map(([letter, count]) => [capital(letter, its), count]),
      ),
      mistakeList(t("Wrong answers"), answers),
    );
  });
  if (items.length === 0) return h("p", { class: "faint" }, t("Nobody has made a mistake yet."));
  return h("ol", { class: "hardest" }, items);
}

function signs() {
  return {
    solved: ["✓", tc("result", "solved")],
    learnt: ["↻", t("solved after losing it")],
    lost: ["✕", tc("result", "lost")],
    unfinished: ["…", tc("result", "unfinished")],
  };
}

/** @param {Card | undefined} card @param {ReturnType<typeof signs>} meanings */
function cellOf(card, meanings) {
  if (!card) return h("td");
  const [, , , , lost, misses, outcome] = card;
  const kind = outcome !== "won" ? outcome : lost ? "learnt" : "solved";
  const [sign, meaning] = meanings[kind];
  return h(
    "td",
    { class: kind },
    h("span", { "aria-hidden": true }, sign),
    unseen(meaning),
    kind !== "lost" && misses > 0 && h("small", {}, ` ${misses}`),
  );
}

/** A page at a time, however large the class and the lesson.
 * @param {Markbook} book @param {Pager} rows @param {Pager} columns */
export function grid(book, rows, columns) {
  const [pupils, meanings] = [columns.pageOf(book.pupils), signs()];
  const head = h(
    "tr",
    {},
    columnHeading(t("To guess")),
    pupils.map(({ name }) =>
      columnHeading(verbatim(name, { class: pupils.length > FEW_PUPILS ? "upright" : "level" })),
    ),
  );
  const lines = rows.pageOf(book.tasks).map((task) =>
    h(
      "tr",
      { key: keyOf(task.entry.id, task.isReversed) },
      h("th", { scope: "row" }, nameOf(task)),
      pupils.map(({ id }) => cellOf(task.cards.get(id), meanings)),
    ),
  );
  const legend = Object.values(meanings).map((pair) => pair.join("\u00a0"));
  return [
    h(
      "div",
      { class: "row" },
      rows.draw(t("Entries"), book.tasks.length),
      columns.draw(t("Pupils"), book.pupils.length),
    ),
    scrolling(
      t("Every result"),
      h("table", {}, h("thead", {}, head), h("tbody", {}, lines)),
      "every-result",
    ),
    h(
      "p",
      { class: "faint" },
      `${legend.join(" · ")}. `,
      t("A small number counts the wrong guesses."),
    ),
  ];
}
