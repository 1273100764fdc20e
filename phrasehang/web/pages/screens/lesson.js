/** A lesson, as a pupil sees it. */
/** @import {Lesson, Move, Played, Round, Visit} from "../types.js" */
import { button, field, fill, form, h, heading, refresh, textInput } from "../dom.js";
import { hello, remembered, t } from "../locale.js";
import { Board, verdictOf } from "../parts/board.js";
import { nameInput } from "../parts/choices.js";
import { onKeys } from "../parts/keyboard.js";
import { bar } from "../parts/progress.js";
import { ask } from "../server.js";

/**
 * @typedef {{name: string, key: string, known: number, due: number, nextDue: string | null}} Pupil
 * @typedef {Lesson & {you: Pupil | null, round: Round | null, played?: Played}} Seen
 */

/** For a new pupil, and one who has a code. @param {(who: object) => unknown} join */
export function joinForms(join) {
  const name = nameInput();
  const key = textInput({ maxlength: 12, required: true, autocapitalize: "characters" });
  const back = form(
    () => join({ pupil: key.value }),
    field(t("Your own code"), key),
    h("button", {}, t("Carry on")),
  );
  return [
    form(
      () => join({ name: name.value }),
      field(t("Your name"), name),
      h("button", { class: "primary" }, t("Start")),
    ),
    h("p", { class: "faint" }, t("The host of this lesson sees your name and your results.")),
    h("details", {}, h("summary", {}, t("I have started on another device")), back),
  ];
}

/** @param {Visit} visit */
export async function lesson({ page, code, signal }) {
  const path = `/lessons/${code}`;
  /** @type {Seen} */
  let seen = await ask(path);
  const [progress, stage, footer] = [
    h("div", { class: "known" }),
    h("div", { class: "stack" }),
    h("div", { class: "pupil" }),
  ];

  /** A move's reply holds only what has changed. @param {string} action @param {object} [body] */
  async function act(action, body = {}) {
    seen = { ...seen, ...(await ask(`${path}/${action}`, body)) };
    show();
    return seen.played;
  }

  /** @param {Pupil} you */
  function onward({ nextDue }) {
    const date =
      nextDue && new Date(nextDue).toLocaleDateString(hello.locale, { dateStyle: "long" });
    const label = date ? t("Practise anyway") : t("Next puzzle");
    return [
      date &&
        h("p", { class: "card" }, t("All done for now. Come back on {date} to review.", { date })),
      h(
        "div",
        { class: "row" },
        button(label, () => act("next"), { class: date ? "" : "primary", id: "next" }),
      ),
    ];
  }

  function show() {
    const { you, round, entries } = seen;
    refresh(stage, [you?.key, !round && you], () =>
      !you ? joinForms((who) => act("join", who)) : round ? board.element : onward(you),
    );
    refresh(
      progress,
      you,
      () =>
        you && [
          bar(you.known / entries),
          t("Known: {known} of {entries}", { known: you.known, entries }),
        ],
    );
    refresh(
      footer,
      you?.key,
      () =>
        you && [
          h(
            "span",
            {},
            h("b", {}, you.name),
            " · ",
            t("Your own code"),
            ": ",
            h("code", {}, you.key),
          ),
          button(t("Not you?"), () => (remembered.set("name", ""), act("leave")), {
            class: "small",
          }),
        ],
    );
    if (you && round && board.show(round))
      refresh(board.ending, [round, you], () => [...verdictOf(round), ...onward(you)]);
  }

  const board = new Board(
    (/** @type {Move} */ move) => act("move", move),
    () => act("next"),
    signal,
  );
  onKeys(
    (key) =>
      void (key === "Enter" && seen.round?.you.over && document.getElementById("next")?.click()),
    signal,
  );
  fill(page, h("div", { class: "titles" }, heading(seen.title), progress), stage, footer);
  show();
}
