/** For pupils who cannot reach the server: the lesson as a file, and the codes that come back. */
/** @import {Marked, MarkedPupil, Skipped} from "../types.js" */
import { ask } from "../core/connection.js";
import { button, field, form, submitButton, textArea, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { t, tn } from "../core/locale.js";
import { openDialog } from "../core/overlays.js";
import { download } from "../core/sharing.js";

/** @param {{code: string, title: string}} lesson */
function offerFile({ code, title }) {
  const save = (/** @type {string} */ ending) => () =>
    download(`/lessons/${code}/lesson.${ending}`, `${title}.${ending}`);
  openDialog(t("Save as a file"), () => [
    h("p", {}, t("The file plays in any browser, with no server. Pupils send you a code back.")),
    button(t("Save the file"), save("html"), { class: "primary" }),
    button(t("SCORM package, for Moodle and its like"), save("zip")),
    h(
      "p",
      { class: "card warning" },
      t("The answers are in the file. It is for practice, not for an examination."),
    ),
  ]);
}

/** @param {MarkedPupil} pupil */
function pupilLine({ name, isNew, games, leftOut }) {
  const facts = [
    games ? tn("{count} new game", "{count} new games", games) : t("nothing new"),
    isNew && t("added to the class"),
    leftOut && t("left out, as the entry has changed: {count}", { count: leftOut }),
  ];
  return h("li", {}, verbatim(name, {}, "b"), " · ", facts.filter(Boolean).join(" · "));
}

/** @param {Skipped} code */
function skippedLine({ cause, start, name }) {
  const causes = {
    damaged: t("That code is damaged or incomplete. Copy it again, whole."),
    newer: t("That code comes from a newer version."),
    "other list": t("That code is for another list."),
    "class is full": t("This class is full."),
  };
  const whose = [name && [verbatim(name, {}, "b"), " · "], verbatim(`${start}…`, {}, "code")];
  return h("li", { class: "bad" }, whose, " · ", causes[cause]);
}

/** @param {Marked} marked */
function report({ pupils, skipped }) {
  if (pupils.length + skipped.length === 0) return t("There is no result code in that text.");
  return h("ul", { class: "stack" }, skipped.map(skippedLine), pupils.map(pupilLine));
}

/** @param {{code: string}} lesson */
function askForCodes({ code }) {
  /** @type {{text: string, marked: Marked | null}} */
  const state = { text: "", marked: null };
  async function mark() {
    /** @type {Marked} */
    const marked = await ask(`/lessons/${code}/codes`, { text: state.text });
    Object.assign(state, { marked }, marked.pupils.length > 0 && { text: "" });
  }
  openDialog(t("Paste result codes"), () =>
    form(
      mark,
      field(t("The pupils' codes, or their whole messages"), textArea(state, "text")),
      submitButton(t("Add to the table"), { disabled: !state.text }),
      h("div", { role: "status" }, state.marked && report(state.marked)),
    ),
  );
}

/** @param {{code: string, title: string}} lesson
 * @param {import("../core/html.js").Attributes} [looks] */
export function homeworkButtons(lesson, looks) {
  return [
    button(t("Save as a file"), () => offerFile(lesson), looks),
    button(t("Paste result codes"), () => askForCodes(lesson), looks),
  ];
}
