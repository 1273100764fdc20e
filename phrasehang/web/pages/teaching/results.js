/** A lesson, as its teacher sees it: what can be done with it, and its results as they come in. */
/** @import {ClassSheet, LessonSheet} from "../types.js" */
/** @import {Register} from "./pupil-dialog.js" */
import { ask, requireHost } from "../core/connection.js";
import { button, heading, linkButton, verbatim } from "../core/controls.js";
import { attempt, h } from "../core/html.js";
import { t, tc } from "../core/locale.js";
import { closeDialog, confirmFirst, openDialog } from "../core/overlays.js";
import { goInstead, pause, repeat, setAddress } from "../core/visit.js";
import { homeworkButtons } from "../parts/homework.js";
import { invitation } from "../parts/invitation.js";
import {
  erase,
  erasingNote,
  factsOf,
  invitationTo,
  offerDownloads,
  Pager,
  upTo,
} from "./common.js";
import { Markbook } from "./markbook.js";
import { nameOfClass } from "./roster.js";
import { grid, hardestList, hardestOf, pupilsTable, tally } from "./tables.js";

const [ROWS_A_PAGE, COLUMNS_A_PAGE] = [25, 35];

/** @param {Markbook} book @param {boolean} isArchived */
async function archive(book, isArchived) {
  await ask(`${book.path}/archive`, { isArchived });
  book.sheet = await ask(`${book.path}/sheet`);
  closeDialog();
}

/** @param {Markbook} book */
function offerFiles({ path, sheet }) {
  offerDownloads(sheet.lesson.title, [
    { label: t("A row for each pupil"), path: `${path}/pupils` },
    { label: t("A row for each entry and pupil"), path: `${path}/results` },
    { label: t("A row for each game"), path: `${path}/games` },
    { label: t("The list of entries"), path: `${path}/list`, endings: ["xlsx"] },
  ]);
}

/** @param {Markbook} book */
function offerMore(book) {
  const { lesson, itsClass } = book.sheet;
  const confirmErasure = () =>
    confirmFirst(
      t("Delete this lesson?"),
      t("Delete"),
      async () => (await erase(`${book.path}/erase`), goInstead("teach")),
      itsClass.name
        ? t("Its entries and its results are erased for good. The class keeps its pupils.")
        : t("Its entries, its pupils and their results are erased for good."),
    );
  openDialog(lesson.title, () =>
    h(
      "div",
      { class: "menu" },
      linkButton(t("Pupils and their cards"), `roster/${itsClass.code}`),
      homeworkButtons(lesson),
      linkButton(t("Make a copy"), `copy/${lesson.code}`),
      !lesson.isArchived && button(t("Move to the archive"), () => archive(book, true)),
      button(t("Delete the lesson"), confirmErasure, { class: "danger" }),
    ),
  );
}

/** @param {Markbook} book */
function actions(book) {
  const { code, isArchived } = book.sheet.lesson;
  const invite = () =>
    openDialog(t("Invite"), () => invitationTo(book.sheet, code, `invite/${code}`));
  return h(
    "div",
    { class: "toolbar" },
    !isArchived && button(t("Invite"), invite, { class: "primary" }),
    linkButton(t("Edit"), `edit/${code}`),
    !isArchived && linkButton(t("Race it in a room"), `host/${code}`),
    linkButton(t("Worksheet"), `worksheet/${code}`),
    button(t("Download"), () => offerFiles(book)),
    button(tc("actions", "More"), () => offerMore(book)),
  );
}

export async function results(code = "", tab = "") {
  requireHost();
  const book = new Markbook(await ask(`/lessons/${code}/sheet`));
  const [rows, columns] = [new Pager(ROWS_A_PAGE), new Pager(COLUMNS_A_PAGE)];
  const refresh = async () => {
    await book.poll();
    while (book.isBehind) {
      await pause(0.2); // so that loading a large table holds up no pupil
      await book.poll();
    }
    if (tab === "hardest") await book.fetchMistakes(hardestOf(book));
  };
  /** @type {Register} */
  const register = { classCode: book.sheet.itsClass.code, roster: () => book.pupils, refresh };
  await book.poll();
  const isNew = book.pupils.length === 0; // its code stays on show while the pupils join
  attempt(async () => (await refresh(), repeat(refresh)));

  const views = {
    pupils: { label: t("Pupils"), draw: () => pupilsTable(book, register) },
    hardest: { label: t("Hardest entries"), draw: () => hardestList(book) },
    grid: { label: t("Every result"), draw: () => grid(book, rows, columns) },
  };
  /** @param {string} name */
  const turnTo = (name) => {
    tab = name;
    setAddress(`results/${code}/${name}`);
    attempt(refresh);
  };

  function tabs() {
    const all = Object.entries(views);
    const [shown, view] = all.find(([name]) => name === tab) ?? all[0];
    const buttons = all.map(([name, { label }]) =>
      button(label, () => turnTo(name), { "aria-pressed": name === shown }),
    );
    return [
      h("div", { class: "tabs" }, buttons),
      h("div", { key: shown, class: "stack" }, view.draw()),
    ];
  }

  return () => {
    const { lesson, itsClass, entries } = book.sheet;
    return [
      itsClass.name
        ? upTo(verbatim(itsClass.name), `roster/${itsClass.code}`)
        : upTo(t("Lessons"), "teach"),
      h(
        "div",
        {},
        heading(verbatim(lesson.title)),
        h("p", { class: "faint" }, factsOf(lesson, entries.length)),
      ),
      erasingNote(book.isErasing),
      lesson.isArchived &&
        h(
          "p",
          { class: "card row spread" },
          t("This lesson is in the archive. Pupils cannot play it."),
          button(t("Bring it back"), () => archive(book, false)),
        ),
      actions(book),
      book.pupils.length === 0 && h("h2", {}, t("No pupil has joined yet.")),
      isNew && !lesson.isArchived && invitationTo(book.sheet, code, `invite/${code}`),
      book.pupils.length > 0 && [tally(book), tabs()],
    ];
  };
}

/** For a projector, where the results would give the answers away. */
export async function invite(code = "", kind = "") {
  requireHost();
  /** @type {ClassSheet | LessonSheet} */
  const sheet = await ask(`/${kind === "class" ? "classes" : "lessons"}/${code}/sheet`);
  const [title, screen] =
    "lesson" in sheet ? [sheet.lesson.title, "results"] : [nameOfClass(sheet), "roster"];
  return () => [
    upTo(t("Back"), `${screen}/${code}`),
    heading(verbatim(title)),
    invitation(sheet.link, code),
  ];
}
