/** A lesson, as its host sees it: the link, the results, and the worksheet. */
/** @import {Lesson, Visit} from "../types.js" */
import {
  button,
  confirmFirst,
  copyable,
  fill,
  form,
  h,
  heading,
  openDialog,
  poll,
  refresh,
} from "../dom.js";
import { t } from "../locale.js";
import { BLANK, layOut, spoken } from "../parts/tiles.js";
import { ask } from "../server.js";
import { invitation, raceChoices, sharingNote } from "./hosting.js";

/**
 * @typedef {{games: number, lost: number, misses: number, won: boolean}} Tally
 * @typedef {{phrase: string, clue: string, missedBy: number, tallies: (Tally | null)[]}} Row
 * @typedef {Lesson & {link: string, pupils: {name: string, key: string}[], rows: Row[]}} Results
 */

/** @param {Visit} visit */
export async function results({ page, code, signal }) {
  const path = `/lessons/${code}`;
  /** @type {Results} */
  const { title, link } = await ask(`${path}/results`);
  const table = h("div", { class: "stack" });

  function race() {
    const { fields, open } = raceChoices(() => ({ lesson: code }));
    const submit = h("button", { class: "primary" }, t("Open the room"));
    openDialog(t("Race it in a room"), form(open, h("div", { class: "columns" }, fields), submit));
  }

  async function erase() {
    await ask(`${path}/control`, { action: "delete" });
    location.hash = "#/teach";
  }

  /** @param {Results["pupils"][0]} pupil */
  function pupilButton({ name, key }) {
    const remove = async () => {
      await ask(`${path}/control`, { action: "remove", key });
      document.querySelector("dialog")?.close();
    };
    const about = [t("This pupil's code, for another device:"), " ", h("code", {}, key)];
    const show = () =>
      openDialog(
        name,
        h("p", {}, about),
        button(t("Remove, with their results"), remove, { class: "danger" }),
      );
    return button(name, show, { class: "small", id: `pupil-${key}` });
  }

  const deletion = () =>
    confirmFirst(t("Delete this lesson, and all its pupils' results?"), t("Delete"), erase);
  fill(
    page,
    heading(title),
    sharingNote(),
    h(
      "div",
      { class: "card stack" },
      invitation(`/api${path}/qr.svg`, link, code),
      copyable(t("The link for your pupils"), link),
    ),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: `#/invite/${code}` }, t("Show the code alone")),
      button(t("Race it in a room"), race),
      h("a", { class: "button", href: `#/worksheet/${code}` }, t("Worksheet")),
      h("a", { class: "button", href: `/api${path}/results.csv`, download: "" }, t("Download CSV")),
      button(t("Delete"), deletion),
    ),
    h("h2", {}, t("Results")),
    table,
  );
  await poll(async () => {
    /** @type {Results} */
    const found = await ask(`${path}/results`);
    const scrolled = table.querySelector(".scrolls");
    const [left, top] = [scrolled?.scrollLeft ?? 0, scrolled?.scrollTop ?? 0];
    refresh(table, found, () => tableOf(found, pupilButton));
    table.querySelector(".scrolls")?.scrollTo(left, top);
  }, signal);
}

/** For a projector, where the table of results would give the answers away. @param {Visit} visit */
export async function invite({ page, code }) {
  /** @type {Results} */
  const { title, link } = await ask(`/lessons/${code}/results`);
  fill(page, heading(title), invitation(`/api/lessons/${code}/qr.svg`, link, code));
}

/** @param {Tally | null} tally */
function cellOf(tally) {
  if (!tally) return h("td", { class: "faint" }, "–");
  const [kind, sign] = !tally.won ? ["miss", "✕"] : tally.lost ? ["late", "↻"] : ["hit", "✓"];
  return h(
    "td",
    { class: kind },
    sign,
    tally.won && tally.misses > 0 && h("small", {}, ` ${tally.misses}`),
  );
}

/** @param {Results} results @param {(pupil: Results["pupils"][0]) => Node} pupilButton */
function tableOf({ pupils, rows }, pupilButton) {
  if (!pupils.length) return h("p", { class: "faint" }, t("No pupil has joined yet."));
  const column = (/** @type {Node | string} */ name) => h("th", { scope: "col" }, name);
  const head = h(
    "tr",
    {},
    column(t("To guess")),
    column(t("Missed by")),
    pupils.map(pupilButton).map(column),
  );
  const lines = rows.map(({ phrase, clue, missedBy, tallies }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, phrase, h("small", {}, clue)),
      h("td", {}, missedBy),
      tallies.map(cellOf),
    ),
  );
  const region = {
    class: "scrolls",
    tabindex: 0,
    role: "region",
    "aria-label": t("Results"),
    id: "results",
  };
  return [
    h("div", region, h("table", { class: "matrix" }, h("thead", {}, head), h("tbody", {}, lines))),
    h(
      "p",
      { class: "faint" },
      t("✓ solved · ↻ solved after losing it · ✕ lost. A small number counts wrong guesses."),
    ),
  ];
}

/** @param {Visit} visit */
export async function worksheet({ page, code }) {
  /** @type {Lesson & {rows: {phrase: string, clue: string, pattern: string}[]}} */
  const { title, rows } = await ask(`/lessons/${code}/worksheet`);
  const questions = rows.map(({ clue, pattern }) =>
    h("li", {}, h("p", {}, clue), h("div", { class: "phrase" }, blanks(pattern))),
  );
  const answers = rows.map(({ clue, phrase }) =>
    h("li", {}, h("b", {}, phrase), clue && ` – ${clue}`),
  );
  const back = h("a", { class: "button", href: `#/results/${code}` }, t("Back"));
  const blank = (/** @type {string} */ label) => h("span", {}, `${label}:`);
  fill(
    page,
    h(
      "div",
      { class: "row unprinted" },
      back,
      button(t("Print"), () => print(), { class: "primary" }),
    ),
    h(
      "section",
      { class: "sheet" },
      heading(title),
      h("p", { class: "signed" }, blank(t("Name")), blank(t("Date"))),
      h("ol", {}, questions),
    ),
    h(
      "section",
      { class: "sheet answers" },
      h("h2", {}, `${title}: ${t("Answers")}`),
      h("ol", {}, answers),
    ),
  );
}

/** A box for each letter to write; a note stays as it was written. @param {string} pattern */
function blanks(pattern) {
  const box = layOut(pattern, (shown) =>
    shown === BLANK ? h("span", { class: "tile" }) : h("span", { class: "mark" }, shown),
  );
  box.role = "img";
  box.ariaLabel = spoken(pattern);
  return box;
}
