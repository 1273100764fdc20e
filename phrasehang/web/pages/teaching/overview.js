/** The teacher's first page: every class, with its lessons. */
/** @import {ListedClass, ListedLesson, Overview} from "../types.js" */
import { ask, askOnce, requireHost } from "../core/connection.js";
import {
  button,
  field,
  form,
  heading,
  icon,
  linkButton,
  submitButton,
  textInput,
  verbatim,
} from "../core/controls.js";
import { h } from "../core/html.js";
import { t } from "../core/locale.js";
import { openDialog } from "../core/overlays.js";
import { go, repeat } from "../core/visit.js";
import { ICONS } from "../parts/icons.js";
import { erasingNote, factsOf, lessonDoor, pupilCount } from "./common.js";
import { namesField, namesIn } from "./pupil-dialog.js";

const POLL_SECONDS = 3;

/** The newest first, and the archived ones folded away. @param {ListedLesson[]} lessons */
export function lessonDoors(lessons) {
  /** @param {boolean} isArchived */
  const doors = (isArchived) =>
    lessons
      .filter(({ lesson }) => lesson.isArchived === isArchived)
      .sort((one, other) => other.lesson.id - one.lesson.id)
      .map(({ lesson, entries }) =>
        lessonDoor(
          `results/${lesson.code}`,
          lesson.title,
          h("small", {}, factsOf(lesson, entries)),
        ),
      );
  const [current, archived] = [doors(false), doors(true)];
  return [
    current.length > 0 && h("div", { class: "doors" }, current),
    archived.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `${t("Archive")} (${archived.length})`),
        h("div", { class: "doors" }, archived),
      ),
  ];
}

/** @param {ListedClass} listed */
function classSection({ itsClass: { code, name }, pupils, lessons }) {
  const link = h(
    "a",
    { class: "class-link", href: `#/roster/${code}` },
    icon(ICONS.people),
    verbatim(name),
    h("small", {}, pupilCount(pupils)),
    icon(ICONS.forward),
  );
  return h(
    "section",
    { key: code, class: "stack" },
    h("h2", {}, link),
    lessons.length > 0 ? lessonDoors(lessons) : h("p", { class: "faint" }, t("No lessons yet.")),
  );
}

function newClass() {
  const state = { name: "", names: "" };
  const create = async () => {
    /** @type {{code: string}} */
    const { code } = await askOnce("/classes", { name: state.name, pupils: namesIn(state.names) });
    go(`roster/${code}`);
  };
  openDialog(t("New class"), () =>
    form(
      create,
      field(t("Name of the class"), textInput(state, "name", { autofocus: true })),
      namesField(state, t("Leave this empty to let pupils join by giving their names.")),
      submitButton(t("Make the class")),
    ),
  );
}

export async function teach() {
  requireHost();
  /** @type {Overview} */
  let overview = await ask("/classes");
  repeat(async () => overview.isErasing && (overview = await ask("/classes")), POLL_SECONDS);
  return () => {
    const named = overview.classes.filter(({ itsClass }) => itsClass.name);
    const lone = overview.classes.flatMap(({ itsClass, lessons }) =>
      itsClass.name ? [] : lessons,
    );
    return [
      h(
        "div",
        { class: "row spread" },
        heading(t("Lessons")),
        h(
          "div",
          { class: "toolbar" },
          button(t("New class"), newClass),
          linkButton(t("New lesson"), "new-lesson", "primary"),
        ),
      ),
      erasingNote(overview.isErasing),
      overview.classes.length === 0 &&
        h(
          "ol",
          { class: "card rules" },
          h("li", {}, t("Paste a list of words and their translations to make a lesson.")),
          h("li", {}, t("Give your pupils its link. They need no accounts.")),
          h("li", {}, t("Make a class to keep the same pupils from one lesson to the next.")),
        ),
      named.map(classSection),
      lone.length > 0 &&
        h(
          "section",
          { class: "stack" },
          named.length > 0 && h("h2", {}, t("Lessons without a class")),
          lessonDoors(lone),
        ),
    ];
  };
}
