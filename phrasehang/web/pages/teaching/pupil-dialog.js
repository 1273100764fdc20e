/** What a teacher can do about one pupil, and the box that takes a list of names. */
/** @import {Member} from "./common.js" */
import { ask, askOnce } from "../core/connection.js";
import {
  button,
  field,
  form,
  linkButton,
  select,
  submitButton,
  textArea,
  textInput,
  verbatim,
} from "../core/controls.js";
import { h } from "../core/html.js";
import { isolated, t } from "../core/locale.js";
import { closeDialog, confirmFirst, notify, openDialog } from "../core/overlays.js";
import { erase } from "./common.js";

/** @typedef {{classCode: string, roster: () => Member[], refresh: () => Promise<unknown>}} Register */

/** Cells that were copied from a spreadsheet's row make one name. @param {string} text */
export function namesIn(text) {
  const lines = text.split("\n").map((line) => line.replace(/\s+/g, " ").trim());
  return lines.filter(Boolean);
}

/** @param {{names: string}} state @param {string} [help] @param {string[]} [taken] */
export function namesField(state, help, taken = []) {
  const seen = new Set(taken.map((name) => name.toLowerCase()));
  const name = namesIn(state.names).find(
    (each) => seen.has(each.toLowerCase()) || !seen.add(each.toLowerCase()),
  );
  const fault = name && t("{name} is there twice. Add an initial.", { name: isolated(name) });
  const below = fault ? verbatim(fault, { class: "bad", role: "status" }) : help;
  return field(t("The pupils' names, one on each line"), textArea(state, "names"), below);
}

/** @param {Member} pupil @param {Register} register */
export function pupilButton(pupil, register) {
  return button(verbatim(pupil.name), () => openPupil(pupil, register), { class: "pupil-name" });
}

/** @param {Member} pupil @param {Register} register */
function openPupil({ id, name, code }, register) {
  const state = { name };
  const named = { name: isolated(name) };
  const rename = async () => {
    await ask("/pupils/rename", { pupil: id, name: state.name });
    notify(""); // a name that was refused is no longer news
    await register.refresh();
    closeDialog();
  };
  const renew = async () => {
    await askOnce("/pupils/renew", { pupil: id });
    await register.refresh();
    const renewed = register.roster().find((each) => each.id === id);
    if (renewed) openPupil(renewed, register);
  };
  const remove = async () => {
    await erase("/pupils/erase", { pupil: id });
    await register.refresh();
  };
  const confirmRenewal = () =>
    confirmFirst(
      t("Give {name} a new code?", named),
      t("New code"),
      renew,
      t("The old code stops working, and the pupil must sign in again. Their results stay."),
    );
  const confirmRemoval = () =>
    confirmFirst(
      t("Delete {name}?", named),
      t("Delete"),
      remove,
      t("Their name and their results in every lesson of this class are erased for good."),
    );
  openDialog(name, () => [
    h(
      "p",
      { class: "own-code", tabindex: -1, autofocus: true },
      h("span", { class: "faint" }, t("Code for signing in")),
      verbatim(code, {}, "code"),
    ),
    form(
      rename,
      h(
        "div",
        { class: "joined" },
        field(t("Name"), textInput(state, "name")),
        submitButton(t("Rename"), { class: "" }),
      ),
    ),
    h(
      "div",
      { class: "menu" },
      linkButton(t("Print their card"), `cards/${register.classCode}/${id}`),
      button(t("New code"), confirmRenewal),
      register.roster().length > 1 &&
        button(t("Merge with another pupil"), () => openMerger(id, name, register)),
      button(t("Delete"), confirmRemoval, { class: "danger" }),
    ),
  ]);
}

/** @param {number} id @param {string} name @param {Register} register */
function openMerger(id, name, register) {
  const state = { into: "" };
  const others = register.roster().filter((each) => each.id !== id);
  const options = [["", t("Choose…")], ...others.map((each) => [String(each.id), each.name])];
  const merge = async () => {
    if (!state.into) return notify(t("Choose the pupil to keep."));
    await askOnce("/pupils/merge", { pupil: id, into: Number(state.into) });
    await register.refresh();
    closeDialog();
  };
  openDialog(t("Merge {name}", { name: isolated(name) }), () =>
    form(
      merge,
      field(
        t("The pupil to keep"),
        select(state, "into", options, { translate: "no" }),
        t(
          "The pupil you keep has the results of both, under their own name and code. This cannot be undone.",
        ),
      ),
      submitButton(t("Merge")),
    ),
  );
}
