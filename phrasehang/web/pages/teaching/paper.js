/** What a teacher prints: a worksheet, its answers, and the pupils' cards. */
/** @import {Child} from "../core/html.js" */
/** @import {ClassSheet, LessonSheet, SignInCard, WorksheetLine} from "../types.js" */
import { ask, requireHost } from "../core/connection.js";
import { button, heading, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { t } from "../core/locale.js";
import { goInstead } from "../core/visit.js";
import { clueInWords } from "../parts/board.js";
import { addressOf, qrCode, sharingNote } from "../parts/invitation.js";
import { BLANK, spoken } from "../parts/tiles.js";
import { byName, upTo } from "./common.js";
import { nameOfClass } from "./roster.js";

/** @param {string} back @param {Child} [more] */
function printBar(back, more) {
  return h(
    "div",
    { class: "row spread unprinted" },
    upTo(t("Back"), back),
    h(
      "div",
      { class: "toolbar" },
      more,
      button(t("Print"), () => print(), { class: "primary" }),
    ),
  );
}

/** A box for each letter to write. A note stays as it was written. @param {string[]} pieces */
function boxes(pieces) {
  /** @param {string} word */
  const letters = (word) =>
    [...word].map((each) => (each === BLANK ? h("span", { class: "box" }) : h("span", {}, each)));
  const parts = pieces.map((piece, number) =>
    number % 2
      ? verbatim(piece, { class: "note" })
      : piece.split(" ").map((word) => word && h("span", { class: "word" }, letters(word))),
  );
  return h(
    "div",
    { class: "boxes", translate: "no", role: "img", "aria-label": spoken(pieces) },
    parts,
  );
}

/** @param {string} title @param {WorksheetLine[]} lines */
function questions(title, lines) {
  const items = lines.map(({ clue, pieces }) =>
    h("li", {}, verbatim(clueInWords(clue)), boxes(pieces)),
  );
  return [
    heading(verbatim(title)),
    h("p", { class: "signed" }, h("span", {}, t("Name")), h("span", {}, t("Date"))),
    h("ol", { class: "questions" }, items),
  ];
}

/** @param {string} title @param {WorksheetLine[]} lines */
function solutions(title, lines) {
  const items = lines.map(({ clue, secret }) =>
    h(
      "li",
      {},
      h("span", {}, verbatim(secret, {}, "b"), clue && " – ", verbatim(clueInWords(clue))),
    ),
  );
  return [heading(verbatim(title), ` – ${t("Answers")}`), h("ol", { class: "solutions" }, items)];
}

/** The worksheet and its answers are two pages, so that each prints alone. */
export async function worksheet(code = "", side = "questions", direction = "") {
  requireHost();
  /** @type {LessonSheet} */
  const { lesson, entries } = await ask(`/lessons/${code}/sheet`);
  const isReversed = (direction || lesson.direction) === "reverse";
  /** @type {WorksheetLine[]} */
  const lines = await ask(`/lessons/${code}/worksheet?isReversed=${isReversed}`);
  const showsAnswers = side === "answers";
  /** @param {string} label @param {string} name */
  const tab = (label, name) =>
    button(label, () => goInstead(`worksheet/${code}/${name}/${direction}`), {
      "aria-pressed": showsAnswers === (name === "answers"),
    });
  const swap = () => goInstead(`worksheet/${code}/${side}/${isReversed ? "forward" : "reverse"}`);
  return () => [
    printBar(
      `results/${code}`,
      entries.some(({ clue }) => clue) && button(t("Swap the languages"), swap),
    ),
    h(
      "div",
      { class: "tabs unprinted" },
      tab(t("Worksheet"), "questions"),
      tab(t("Answers"), "answers"),
    ),
    h("div", { class: "paper" }, (showsAnswers ? solutions : questions)(lesson.title, lines)),
  ];
}

/** Of the whole class, or of one pupil. */
export async function cards(code = "", pupil = "") {
  requireHost();
  /** @type {ClassSheet} */
  const sheet = await ask(`/classes/${code}/sheet`);
  /** @type {SignInCard[]} */
  const all = await ask(`/classes/${code}/cards`);
  const named = all.map(({ pupil: [id, , own, name], link }) => ({ id, own, name, link }));
  const items = byName(named.filter(({ id }) => !pupil || id === Number(pupil))).map(
    ({ own, name, link }) =>
      h(
        "li",
        {},
        h("p", { class: "bearer" }, verbatim(name, {}, "b"), " ", verbatim(nameOfClass(sheet))),
        qrCode(link),
        h(
          "div",
          {},
          h("p", {}, t("Scan it, or go to this address and type the code:")),
          verbatim(addressOf(link), {}, "b"),
          verbatim(own, {}, "code"),
          h("p", {}, t("Keep this card to yourself.")),
        ),
      ),
  );
  return () => [
    printBar(`roster/${code}`),
    h("div", { class: "stack unprinted" }, heading(t("Cards for signing in")), sharingNote()),
    h("ul", { class: "sign-in-cards" }, items),
  ];
}
