/** Choosing what a room plays: a new room, a race on a lesson, or another match in the same room. */
/** @import {NewRoom, OpenRooms, RoomView} from "../types.js" */
import { ask, askOnce, requireHost } from "../core/connection.js";
import {
  checkbox,
  field,
  form,
  heading,
  icon,
  linkButton,
  select,
  submitButton,
  textArea,
  verbatim,
} from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, t, tn } from "../core/locale.js";
import { notify } from "../core/overlays.js";
import { remembered } from "../core/storage.js";
import { go, goInstead } from "../core/visit.js";
import { choiceFields, rememberedChoices } from "../parts/choices.js";
import { ICONS } from "../parts/icons.js";
import { sharingNote } from "../parts/invitation.js";
import { opponentName } from "../parts/progress.js";
import { BLANK, isLetter } from "../parts/tiles.js";
import { pathOf, playerCount } from "../rooms/live.js";

const ROUNDS = [1, 2, 3, 5, 8, 10, 15, 20, 30, 50, 100];
const SECONDS = [30, 60, 90, 120, 180, 300];
const MOST_CHARACTERS = 200; // of a phrase, and of a clue
const MOST_PHRASES = 100;

/** Why the server would refuse a line, if it would. @param {string} line @param {number} number */
function faultIn(line, number) {
  const [phrase, ...clue] = line.split(";");
  if (!line.trim()) return "";
  if (![...phrase].some(isLetter)) return t("Line {number} has no letters to guess:", { number });
  if (phrase.includes(BLANK))
    return t("Line {number} holds _, which stands for a blank:", { number });
  const isLong = [phrase, clue.join(";")].some((text) => [...text.trim()].length > MOST_CHARACTERS);
  return isLong ? t("Line {number} is too long:", { number }) : "";
}

/** @param {string} text */
function faultsIn(text) {
  return text.split("\n").flatMap((line, index) => {
    const fault = faultIn(line, index + 1);
    return fault ? [h("li", {}, fault, " ", verbatim(line.slice(0, 60), {}, "b"))] : [];
  });
}

/** @param {string} text */
function linesIn(text) {
  return text.split("\n").filter((line) => line.trim());
}

/** @param {string} text @returns {string} why these phrases cannot be played, if they cannot */
function objectionTo(text) {
  const count = linesIn(text).length;
  if (count === 0) return t("Type at least one phrase.");
  if (count > MOST_PHRASES)
    return t("A room takes at most {most} phrases.", { most: MOST_PHRASES });
  return faultsIn(text).length > 0 ? t("Change the lines that cannot be played.") : "";
}

/** @param {{text: string, isHidden: boolean}} state */
function ownPhrases(state) {
  const count = linesIn(state.text).length;
  const help = [
    count > 0 && `${tn("{count} round", "{count} rounds", count)} · `,
    t("Put a clue after a semicolon."),
  ];
  return h(
    "div",
    { class: "stack own-phrases", "data-hidden": state.isHidden },
    field(t("One phrase a line"), textArea(state, "text"), help),
    checkbox(t("Blur them, as others can see this screen"), state, "isHidden"),
    h("ul", { class: "bad", "aria-live": "polite" }, faultsIn(state.text)),
  );
}

/** @param {{kind: string}} state */
function kindPicker(state) {
  const kinds = [
    ["party", ICONS.people, t("A party"), t("Each player sets a phrase for the others.")],
    ["pack", ICONS.play, t("A race"), t("Everyone races on puzzles from a pack.")],
    ["own", ICONS.book, t("My own phrases"), t("You type them, and the others race.")],
  ];
  const choices = kinds.map(([kind, sign, title, about]) => {
    const input = () => remembered.set("room kind", (state.kind = kind));
    const checked = state.kind === kind;
    return h(
      "label",
      { class: `door ${checked ? "chosen" : ""}` },
      h("input", { type: "radio", name: "kind", checked, input }),
      h("span", {}, h("b", {}, title), " ", h("small", {}, about)),
      icon(sign),
    );
  });
  return h("div", { class: "kinds", role: "radiogroup", "aria-label": t("The game") }, choices);
}

/**
 * @param {string} label of the button @param {(choices: Partial<NewRoom>) => unknown} submit
 * @param {{lesson?: string, isWatched?: boolean}} occasion the code of a lesson to race, and
 *   whether the players are likely to see this screen
 */
function matchForm(label, submit, { lesson, isWatched = false }) {
  const state = {
    kind: lesson ? "lesson" : remembered.get("room kind") || "party",
    text: "",
    isHidden: isWatched,
    rounds: remembered.get("room rounds") || "5",
    seconds: remembered.get("room seconds"),
    solver: remembered.get("room solver"),
  };
  /** @param {"rounds" | "seconds" | "solver"} name @param {string[][]} options */
  const setting = (name, options) =>
    select(state, name, options, { input: () => remembered.set(`room ${name}`, state[name]) });
  const choices = rememberedChoices();
  const rounds = ROUNDS.map((count) => [`${count}`, `${count}`]);
  const clocks = SECONDS.map((count) => [
    `${count}`,
    tn("{count} second", "{count} seconds", count),
  ]);
  const solvers = Object.keys(hello.opponents).map((name) => [name, opponentName(name)]);

  function send() {
    const objection = state.kind === "own" && objectionTo(state.text);
    if (objection) return notify(objection);
    return submit({
      ...(state.kind === "pack" ? choices : { language: choices.language }),
      lesson,
      isParty: state.kind === "party",
      phrases: state.kind === "own" ? linesIn(state.text) : [],
      rounds: Number(state.rounds),
      seconds: Number(state.seconds) || null,
      solver: state.solver,
    });
  }

  return () => {
    const [language, ...ofPack] = choiceFields(choices);
    return form(
      send,
      !lesson && kindPicker(state),
      state.kind === "own" && ownPhrases(state),
      h(
        "div",
        { class: "columns" },
        !lesson && language,
        state.kind === "pack" && ofPack,
        (lesson || state.kind === "pack") && field(t("Rounds"), setting("rounds", rounds)),
        field(t("Time for each round"), setting("seconds", [["", t("No limit")], ...clocks])),
        field(t("The solver plays too"), setting("solver", [["", t("No")], ...solvers])),
      ),
      submitButton(label),
    );
  };
}

/** @param {string} [lesson] */
export async function host(lesson) {
  requireHost();
  /** @type {OpenRooms} */
  const { rooms } = await ask("/rooms");
  const open = async (/** @type {object} */ choices) => {
    /** @type {{code: string}} */
    const { code } = await askOnce("/rooms", choices);
    go(`screen/${code}`);
  };
  const drawForm = matchForm(t("Open the room"), open, { lesson });
  const doors = rooms.map(({ code, players }) =>
    h(
      "a",
      { class: "door", href: `#/screen/${code}` },
      h(
        "span",
        {},
        verbatim(code, { class: "room-code" }, "b"),
        " ",
        h("small", {}, playerCount(players)),
      ),
    ),
  );
  return () => [
    heading(lesson ? t("Race this lesson") : t("Host a room")),
    sharingNote(),
    drawForm(),
    doors.length > 0 && [h("h2", {}, t("Open rooms")), h("div", { class: "doors" }, doors)],
  ];
}

/** @param {string} code of the room, whose players stay */
export async function rematch(code = "") {
  requireHost();
  /** @type {RoomView} */
  const room = await ask(`${pathOf(code)}/screen`);
  const projector = `screen/${room.code}`;
  if (room.phase !== "finished" || room.isLesson) goInstead(projector);
  const start = async (/** @type {object} */ choices) => {
    await ask(`${pathOf(code)}/rematch`, { choices });
    goInstead(projector);
  };
  const drawForm = matchForm(t("Start"), start, { isWatched: true });
  return () => [
    heading(t("The next match")),
    h("p", { class: "faint" }, t("The same players stay in the room.")),
    drawForm(),
    linkButton(t("Cancel"), projector),
  ];
}
