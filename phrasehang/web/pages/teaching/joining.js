/** How a pupil gets into a class or a lesson, and out again. */
/** @import {JoinedClass, Pupil} from "../types.js" */
import { ask } from "../core/connection.js";
import { button, field, form, submitButton, textInput, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { t } from "../core/locale.js";
import { confirmFirst, notify, openDialog } from "../core/overlays.js";
import { goInstead, setAddress } from "../core/visit.js";

/** The forms for a new pupil, and for one who has a code. */
export class Joining {
  /** @param {(who: {name: string} | {pupil: string}) => Promise<unknown>} join */
  constructor(join) {
    this.join = join;
    this.name = "";
    this.code = "";
    this.offersCode = false;
  }

  /** The next pupil at this browser finds the fields empty.
   * @param {{name: string} | {pupil: string}} who */
  async enter(who) {
    try {
      await this.join(who);
    } catch (error) {
      this.offersCode = true; // the name may be their own, from another device
      throw error;
    }
    notify(""); // what was wrong with an earlier try
    this.name = this.code = "";
    this.offersCode = false;
  }

  /** @param {{isOpen: boolean, isRemoved: boolean}} membership */
  draw({ isOpen, isRemoved }) {
    const signIn = () =>
      this.code.trim() ? this.enter({ pupil: this.code }) : notify(t("Type a code first."));
    const byCode = form(
      signIn,
      field(
        t("Your own code"),
        textInput(this, "code", { autocapitalize: "characters" }),
        t("It is on your card. Your teacher can give it to you again."),
      ),
      submitButton(t("Sign in"), { class: isOpen ? "" : "primary" }),
    );
    const byName = form(
      () => this.enter({ name: this.name }),
      field(
        t("Your name"),
        textInput(this, "name", { autocapitalize: "words" }),
        t("Your teacher sees your name and your results."),
      ),
      submitButton(t("Start")),
    );
    return [
      isRemoved &&
        h(
          "p",
          { class: "card warning", role: "alert" },
          t("Your teacher has removed you from this class."),
        ),
      isOpen
        ? [
            byName,
            h(
              "details",
              { open: this.offersCode },
              h("summary", {}, t("I have a code of my own")),
              byCode,
            ),
          ]
        : byCode,
    ];
  }
}

/** @param {Pupil} you */
export function ownCode([, , code]) {
  return h(
    "p",
    { class: "own-code" },
    h("span", { class: "faint" }, t("Your own code")),
    verbatim(code, {}, "code"),
  );
}

/** The pupil's name, which opens their code and the way out. @param {Pupil} you @param {() => unknown} leave */
export function accountButton(you, leave) {
  const [, , code, name] = you;
  const confirmLeaving = () =>
    confirmFirst(
      t("Sign out?"),
      t("Sign out"),
      leave,
      t("To come back you need the code {code}. Note it down, or ask your teacher for it.", {
        code,
      }),
    );
  const open = () =>
    openDialog(name, () => [
      ownCode(you),
      h("p", {}, t("With it you can carry on from another device.")),
      button(t("Not you?"), confirmLeaving),
    ]);
  return button(verbatim(name), open, { class: "small account" });
}

/** The address on a card. The code does not stay in the tab's history. */
export async function pupil(code = "") {
  setAddress("");
  /** @type {JoinedClass} */
  const { page } = await ask("/pupils/sign-in", { pupil: code });
  goInstead(`${page.kind}/${page.code}`);
  return () => null;
}
