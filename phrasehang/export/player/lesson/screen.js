/** The lesson's one screen: the pupil's name, and then a game on each entry. */
/** @import {Lesson, Store} from "./progress.js" */
import { Refusal } from "../../../web/pages/core/connection.js";
import {
  bar,
  button,
  form,
  heading,
  submitButton,
  verbatim,
} from "../../../web/pages/core/controls.js";
import { h } from "../../../web/pages/core/html.js";
import { t, tn } from "../../../web/pages/core/locale.js";
import { openDialog } from "../../../web/pages/core/overlays.js";
import { copyable } from "../../../web/pages/core/sharing.js";
import { remembered } from "../../../web/pages/core/storage.js";
import { Board } from "../../../web/pages/parts/board.js";
import { nameField } from "../../../web/pages/parts/choices.js";
import { showRulesOnce } from "../../../web/pages/parts/rules.js";
import { lengthOf, visibleName } from "../rules/letters.js";
import { Practice, solvedIn } from "./progress.js";
import { resultCode } from "./result.js";

const NAME_CHARACTERS = 40;
const FORMAT = 1; // of what the browser stores

/** Every file on a disk may share one storage, and pupils may share a computer.
 * @param {Lesson} lesson @param {string} name @returns {Store} */
function browserStore({ id }, name) {
  const key = `lesson ${FORMAT} ${id} ${name.toLowerCase()}`;
  return {
    load: () => JSON.parse(remembered.get(key) || "null"),
    save: (progress) => remembered.set(key, JSON.stringify(progress)),
  };
}

function storageWarning() {
  try {
    localStorage.getItem("");
    return null;
  } catch {
    const text = t("This browser cannot keep your progress. Hand in before you close the page.");
    return h("p", { class: "card warning" }, text);
  }
}

/** @param {Lesson} lesson @param {string} name empty, so that another pupil can begin */
function changePupil({ id }, name) {
  remembered.set(`pupil ${id}`, name);
  dispatchEvent(new Event("hashchange")); // a portal's frame may have no address to change
}

/** @param {Lesson} lesson */
function welcome(lesson) {
  const state = { name: "" };
  function begin() {
    const name = visibleName(state.name);
    if (!name) throw new Refusal("Type a name first.", 400);
    if (lengthOf(name) > NAME_CHARACTERS) throw new Refusal("That name is too long.", 400);
    changePupil(lesson, name);
  }
  return () => [
    heading(verbatim(lesson.title)),
    h("p", { class: "faint" }, tn("{count} puzzle", "{count} puzzles", lesson.tasks.length)),
    storageWarning(),
    form(
      begin,
      nameField(state, { autofocus: true }),
      h("small", { class: "faint" }, t("Write it as your teacher knows it.")),
      submitButton(t("Start")),
    ),
  ];
}

/** @param {Lesson} lesson @param {string} name @param {Practice} practice */
function handIn(lesson, name, practice) {
  practice.reload();
  const { progress } = practice;
  const code = resultCode(lesson, name, progress);
  openDialog(t("Hand in"), () => [
    progress.games.length === 0
      ? h("p", {}, t("Finish a puzzle first."))
      : [
          h("p", {}, t("Send this code to your teacher. You can play on, and send a new one.")),
          copyable(t("Your result code"), code),
        ],
    h(
      "div",
      { class: "row spread" },
      verbatim(name, {}, "b"),
      button(t("I am someone else"), () => changePupil(lesson, ""), { class: "small" }),
    ),
  ]);
}

/** @param {Lesson} lesson @param {Store} store @param {string} name empty on a platform */
function playing(lesson, store, name) {
  const practice = new Practice(lesson, store);
  const board = new Board(practice.view(), async (move, key) => practice.act(move, key));
  const next = () => board.show(practice.next());
  const handInButton = (/** @type {string} */ looks) =>
    name && button(t("Hand in"), () => handIn(lesson, name, practice), { class: looks });
  if (!board.view.outcome) showRulesOnce();
  return () => {
    const [solved, all] = [solvedIn(lesson, practice.progress), lesson.tasks.length];
    const score = t("{solved} of {all} solved", { solved, all });
    const ending =
      solved < all
        ? [
            bar(solved / all),
            h("div", { class: "next" }, button(t("Next puzzle"), next, { class: "primary" })),
          ]
        : [
            h("p", { class: "card good" }, h("b", {}, t("You have solved them all."))),
            h("div", { class: "next" }, handInButton("primary"), button(t("Practise on"), next)),
          ];
    const facts = h("p", { class: "faint" }, score, name && [" · ", verbatim(name)]);
    return [
      h(
        "div",
        { class: "titles" },
        h("div", {}, heading(verbatim(lesson.title)), facts),
        handInButton("small"),
      ),
      board.draw({ ending, next: solved < all ? next : undefined }),
    ];
  };
}

/** @param {Lesson} lesson @param {Store | null} platform which knows the pupil, and their score */
export function lessonScreen(lesson, platform) {
  if (platform) return playing(lesson, platform, "");
  const name = remembered.get(`pupil ${lesson.id}`);
  return name ? playing(lesson, browserStore(lesson, name), name) : welcome(lesson);
}
