/** A class, as its teacher sees it: its lessons, and each pupil's marks in them. */
/** @import {ClassSheet, LessonMarks, Results} from "../types.js" */
/** @import {Register} from "./pupil-dialog.js" */
import { ask, askOnce, requireHost } from "../core/connection.js";
import {
  button,
  checkbox,
  field,
  form,
  heading,
  linkButton,
  submitButton,
  textInput,
  verbatim,
} from "../core/controls.js";
import { h } from "../core/html.js";
import { t } from "../core/locale.js";
import { closeDialog, confirmFirst, openDialog } from "../core/overlays.js";
import { goInstead, repeat } from "../core/visit.js";
import {
  columnHeading,
  erase,
  erasingNote,
  invitationTo,
  offerDownloads,
  Pager,
  pupilCount,
  rosterOf,
  scrolling,
  statusOf,
  upTo,
} from "./common.js";
import { lessonDoors } from "./overview.js";
import { namesField, namesIn, pupilButton } from "./pupil-dialog.js";

const POLL_SECONDS = 3;
const LESSONS_A_PAGE = 12;

/** @param {ClassSheet} sheet */
export function nameOfClass({ itsClass, lessons }) {
  return itsClass.name || lessons[0].lesson.title;
}

/** @param {Register} register @param {LessonMarks[]} lessons */
function marksTable(register, lessons) {
  const titles = lessons.map(({ lesson: { code, title } }) =>
    columnHeading(verbatim(title, { href: `#/results/${code}` }, "a")),
  );
  const byPupil = lessons.map(({ marks }) => new Map(marks.map((mark) => [mark.pupil, mark])));
  const rows = register.roster().map((pupil) => {
    const cells = byPupil.map((marks) => {
      const mark = marks.get(pupil.id);
      const share = mark?.status === "begun" && h("small", {}, ` ${mark.solved}/${mark.tasks}`);
      return h("td", {}, mark && statusOf(mark), share);
    });
    return h(
      "tr",
      { key: pupil.id },
      h("th", { scope: "row" }, pupilButton(pupil, register)),
      cells,
    );
  });
  const head = h("thead", {}, h("tr", {}, columnHeading(t("Name")), titles));
  return scrolling(t("Pupils"), h("table", {}, head, h("tbody", {}, rows)), "marks");
}

/** Fetch the marks of those who have played. @param {LessonMarks} held @param {number} changes */
async function catchUp(held, changes) {
  /** @type {Results} */
  const news = await ask(
    `/lessons/${held.lesson.code}/results?changes=${held.changes}&since=${changes}`,
  );
  const fresh = new Map(news.marks.map((mark) => [mark.pupil, mark]));
  held.marks = held.marks.map((mark) => fresh.get(mark.pupil) ?? mark);
  held.changes = news.changes;
}

export async function roster(code = "") {
  requireHost();
  const path = `/classes/${code}`;
  /** @type {ClassSheet} */
  let sheet = await ask(`${path}/sheet`);
  /** @type {LessonMarks[]} */
  let marks = [];
  const pager = new Pager(LESSONS_A_PAGE);
  const fetchMarks = async () => {
    marks = await ask(`${path}/marks`);
    marks.reverse();
  };
  const outline = () => JSON.stringify([sheet.pupils, sheet.lessons.map(({ lesson }) => lesson)]);
  const refresh = async () => {
    const before = outline();
    sheet = await ask(`${path}/sheet`);
    if (outline() !== before) return fetchMarks();
    for (const { lesson, changes } of sheet.lessons) {
      const held = marks.find((each) => each.lesson.id === lesson.id);
      if (held && held.changes !== changes) await catchUp(held, changes);
    }
  };
  /** @type {Register} */
  const register = { classCode: code, roster: () => rosterOf(sheet.pupils), refresh };
  const isNew = sheet.pupils.length === 0; // its code stays on show while the pupils join
  await fetchMarks();
  repeat(refresh, POLL_SECONDS);

  /** @param {() => Promise<unknown>} send */
  const thenClose = (send) => async () => {
    await send();
    await refresh();
    closeDialog();
  };

  function addPupils() {
    const [state, taken] = [{ names: "" }, register.roster().map(({ name }) => name)];
    const add = thenClose(() => askOnce(`${path}/pupils`, { pupils: namesIn(state.names) }));
    openDialog(t("Add pupils"), () =>
      form(add, namesField(state, "", taken), submitButton(t("Add"))),
    );
  }

  function confirmErasure() {
    confirmFirst(
      t("Delete this class?"),
      t("Delete"),
      async () => (await erase(`${path}/erase`), goInstead("teach")),
      t("Its pupils, its lessons and all their results are erased for good."),
    );
  }

  function openSettings() {
    const state = { name: sheet.itsClass.name, isOpen: sheet.itsClass.isOpen };
    openDialog(t("Settings"), () =>
      form(
        thenClose(() => ask(`${path}/change`, state)),
        field(t("Name of the class"), textInput(state, "name")),
        checkbox(t("Anyone with the link can join by giving a name"), state, "isOpen"),
        submitButton(t("Save")),
        button(t("Delete the class"), confirmErasure, { class: "danger" }),
      ),
    );
  }

  const invite = () =>
    openDialog(t("Invite"), () => invitationTo(sheet, code, `invite/${code}/class`));
  const marksFile = { label: t("A row for each lesson and pupil"), path: `${path}/marks` };

  return () => {
    const { itsClass, pupils, lessons } = sheet;
    return [
      upTo(t("Lessons"), "teach"),
      heading(verbatim(nameOfClass(sheet))),
      erasingNote(sheet.isErasing),
      !itsClass.name &&
        h(
          "p",
          { class: "card row spread" },
          t("These pupils belong to one lesson. Name their class to give them more."),
          button(t("Name the class"), openSettings, { class: "primary" }),
        ),
      h(
        "div",
        { class: "toolbar" },
        itsClass.name && linkButton(t("New lesson"), `new-lesson/${code}`, "primary"),
        itsClass.name && button(t("Invite"), invite),
        button(t("Add pupils"), addPupils),
        pupils.length > 0 && linkButton(t("Print the cards"), `cards/${code}`),
        button(t("Download"), () => offerDownloads(nameOfClass(sheet), [marksFile])),
        button(t("Settings"), openSettings),
      ),
      lessons.length > 0 && [h("h2", {}, t("Lessons")), lessonDoors(lessons)],
      isNew && itsClass.isOpen && invitationTo(sheet, code, `invite/${code}/class`),
      h("h2", {}, pupilCount(pupils.length)),
      pupils.length > 0 && [
        marksTable(register, pager.pageOf(marks)),
        pager.draw(t("Lessons"), marks.length),
      ],
    ];
  };
}
