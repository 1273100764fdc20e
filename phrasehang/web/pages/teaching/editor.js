/** Making a lesson from a list, editing one, and copying one. */
/** @import {Class, Entry, Lesson, LessonSheet, Overview} from "../types.js" */
/** @import {Pasted} from "./list-box.js" */
import { ask, askOnce, Refusal, requireHost } from "../core/connection.js";
import {
  button,
  checkbox,
  field,
  form,
  heading,
  select,
  submitButton,
  textInput,
  verbatim,
} from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, languageName, t } from "../core/locale.js";
import { closeDialog, confirmFirst, notify, openDialog } from "../core/overlays.js";
import { remembered, rememberedInTab } from "../core/storage.js";
import { goInstead } from "../core/visit.js";
import { entryCount, timeZone, upTo } from "./common.js";
import { EntryTable } from "./entry-table.js";
import { ListBox } from "./list-box.js";
import { merged } from "./merging.js";

/** @typedef {ReturnType<typeof termsOf>} Terms */

const CHANGED_ELSEWHERE = 409;
const MOST_TRIES = 12;

/** A form's state, which outlasts a reload and Back until it is saved or thrown away.
 * @template State */
class Unsaved {
  /** @param {string} name @param {State} original */
  constructor(name, original) {
    this.name = `unsaved ${name}`;
    this.original = JSON.stringify(original);
    /** @type {State} */
    this.state = JSON.parse(rememberedInTab.get(this.name) || this.original);
    this.isDone = false;
  }

  get isChanged() {
    return JSON.stringify(this.state) !== this.original;
  }

  keep() {
    rememberedInTab.set(
      this.name,
      this.isChanged && !this.isDone ? JSON.stringify(this.state) : "",
    );
  }

  /** @param {string} path */
  leaveFor(path) {
    this.isDone = true;
    this.keep();
    goInstead(path);
  }
}

/** As the fields hold them. @param {Partial<Lesson>} lesson @param {string} classCode */
function termsOf(lesson, classCode) {
  return {
    title: lesson.title ?? "",
    classCode,
    // The teacher's own language is seldom the one to guess in, so at first none is chosen.
    language: lesson.language ?? remembered.get("lesson language"),
    clueLanguage:
      lesson.direction && lesson.direction !== "forward" ? lesson.clueLanguage : hello.locale,
    direction: lesson.direction ?? "forward",
    isStrict: lesson.accents === "strict",
    tries: String(lesson.tries ?? 6),
    due: lesson.due ?? "",
  };
}

/** A deadline keeps its time zone until its date is changed.
 * @param {Terms} terms @param {Entry[]} entries @param {Lesson} [before] */
function bodyOf({ isStrict, tries, due, ...same }, entries, before) {
  if (!same.title.trim()) throw new Refusal(t("Give the lesson a title."), 400);
  if (!same.language) throw new Refusal(t("Choose the language to guess in."), 400);
  if (due && !/^2\d{3}-/.test(due)) throw new Refusal(t("Check the year of the date."), 400);
  remembered.set("lesson language", same.language);
  return {
    ...same,
    entries,
    accents: isStrict ? "strict" : "usual",
    tries: Number(tries),
    due: due || null,
    timeZone: before && before.due === due ? before.timeZone : timeZone(),
  };
}

async function namedClasses() {
  /** @type {Overview} */
  const { classes } = await ask("/classes");
  return classes.map(({ itsClass }) => itsClass).filter(({ name }) => name);
}

/** @param {Terms} terms @param {Class[]} classes to choose from @param {() => unknown} [onLanguage] */
function termFields(terms, classes, onLanguage) {
  const languages = hello.languages
    .map(({ code }) => [code, languageName(code)])
    .sort((one, other) => one[1].localeCompare(other[1], hello.locale));
  const homes = [["", t("No class")], ...classes.map(({ code, name }) => [code, name])];
  const directions = [
    ["forward", t("See the clue, guess the word")],
    ["reverse", t("See the word, guess the clue")],
    ["both", t("Both ways")],
  ];
  const tries = Array.from({ length: MOST_TRIES }, (_, less) => Array(2).fill(String(less + 1)));
  return h(
    "div",
    { class: "card columns terms" },
    field(t("Title"), textInput(terms, "title", { maxlength: 200, autocapitalize: "sentences" })),
    classes.length > 0 && field(t("Class"), select(terms, "classCode", homes)),
    field(
      t("Language to guess in"),
      select(terms, "language", [["", t("Choose…")], ...languages], { input: onLanguage }),
    ),
    field(t("To be done by (optional)"), textInput(terms, "due", { type: "date", dir: null })),
    field(t("Direction"), select(terms, "direction", directions)),
    terms.direction !== "forward" &&
      field(t("Language of the clues"), select(terms, "clueLanguage", languages)),
    field(t("Wrong guesses that lose a game"), select(terms, "tries", tries)),
    checkbox(t("Strict accents: é is not e"), terms, "isStrict"),
  );
}

export async function newLesson(classCode = "") {
  requireHost();
  const classes = await namedClasses();
  /** @type {Pasted} */
  const nothing = { text: "", choices: {} };
  const unsaved = new Unsaved(`lesson ${classCode}`, {
    terms: termsOf({}, classCode),
    pasted: nothing,
  });
  const { terms, pasted } = unsaved.state;
  const list = new ListBox(
    pasted,
    () => terms.language,
    (name) => (terms.title ||= name),
  );
  const create = async () => {
    /** @type {{code: string}} */
    const { code } = await askOnce("/lessons", bodyOf(terms, await list.take()));
    unsaved.leaveFor(`results/${code}`);
  };
  return () => [
    upTo(t("Back"), classCode ? `roster/${classCode}` : "teach"),
    heading(t("New lesson")),
    form(
      create,
      list.draw(),
      termFields(terms, classes, () => list.read()),
      submitButton(t("Make the lesson"), { drawn: () => unsaved.keep() }),
    ),
  ];
}

/** @param {EntryTable} table @param {Terms} terms */
function pasteMore(table, terms) {
  const list = new ListBox({ text: "", choices: {} }, () => terms.language);
  const add = async () => {
    const entries = await list.take();
    closeDialog();
    table.append(entries);
  };
  openDialog(t("Paste more"), () =>
    form(add, list.draw(), h("div", { class: "row ends save-bar" }, submitButton(t("Add")))),
  );
}

/** @param {string} code @param {boolean} isCopy */
async function editor(code, isCopy) {
  requireHost();
  const [path, screen] = [`/lessons/${code}`, `${isCopy ? "copy" : "edit"}/${code}`];
  /** @type {LessonSheet} */
  const { lesson, itsClass, entries } = await ask(`${path}/sheet`);
  const classes = isCopy ? await namedClasses() : [];
  const start = isCopy
    ? { ...lesson, title: t("{title} (copy)", { title: lesson.title }), due: null }
    : lesson;
  const base = { terms: termsOf(start, itsClass.name && itsClass.code), entries };
  const unsaved = new Unsaved(screen, { ...base, base, revision: lesson.revision });
  const { state } = unsaved;
  const table = new EntryTable(state.entries);

  function save() {
    const filled = table.checked();
    return filled && store({ terms: state.terms, entries: filled }, state.revision, lesson);
  }

  /** @param {typeof base} version @param {number} revision that it replaces @param {Lesson} before */
  async function store(version, revision, before) {
    const body = { ...bodyOf(version.terms, version.entries, before), revision };
    try {
      /** @type {{code: string}} */
      const saved = await askOnce(isCopy ? "/lessons" : `${path}/edit`, body);
      unsaved.leaveFor(`results/${saved.code}`);
    } catch (error) {
      if (isCopy || !(error instanceof Refusal && error.status === CHANGED_ELSEWHERE)) throw error;
      offerBothVersions(version, await ask(`${path}/sheet`));
    }
  }

  /** @param {typeof base} mine @param {LessonSheet} other */
  function offerBothVersions(mine, other) {
    const theirs = { terms: termsOf(other.lesson, base.terms.classCode), entries: other.entries };
    const both = merged(state.base, mine, theirs);
    /** @param {typeof base} version */
    const keep = (version) => () => (
      closeDialog(),
      store(version, other.lesson.revision, other.lesson)
    );
    openDialog(t("This lesson has been changed in another tab."), () => [
      h("p", {}, t("Your changes here are not saved yet. Which version do you want to keep?")),
      both && button(t("Keep the changes of both"), keep(both), { class: "primary" }),
      button(t("Keep the other version"), () => unsaved.leaveFor(screen)),
      button(t("Replace it with this one"), keep(mine), { class: "danger" }),
    ]);
  }

  function cancel() {
    const leave = () => unsaved.leaveFor(`results/${code}`);
    if (unsaved.isChanged) confirmFirst(t("Throw away your changes?"), t("Throw away"), leave);
    else leave();
  }

  if (unsaved.isChanged) notify(t("Your unsaved changes are back."));
  return () => [
    upTo(verbatim(lesson.title), `results/${code}`),
    heading(isCopy ? t("Make a copy") : t("Edit the lesson")),
    form(
      save,
      termFields(state.terms, classes),
      h("h2", {}, entryCount(state.entries.length)),
      table.draw(),
      h(
        "div",
        { class: "toolbar" },
        button(t("Add an entry"), () => table.addBlank()),
        button(t("Paste more"), () => pasteMore(table, state.terms)),
      ),
      h(
        "div",
        { class: "row ends save-bar", drawn: () => unsaved.keep() },
        table.removed.length > 0 &&
          button(t("Undo the removal"), () => table.restore(), { class: "quiet" }),
        button(t("Cancel"), cancel),
        submitButton(isCopy ? t("Make the lesson") : t("Save")),
      ),
    ),
  ];
}

export const edit = (code = "") => editor(code, false);
export const copy = (code = "") => editor(code, true);
