/** The host's controls, on the projector or on a phone with which the host plays too. */
/** @import {Control, Place, ReadPhrase, Turn} from "../types.js" */
/** @import {LiveRoom} from "./live.js" */
import { ask } from "../core/connection.js";
import {
  button,
  field,
  form,
  linkButton,
  submitButton,
  textInput,
  verbatim,
} from "../core/controls.js";
import { h } from "../core/html.js";
import { t, tn } from "../core/locale.js";
import { closeDialog, confirmFirst, openDialog } from "../core/overlays.js";
import { copyable, linkTo } from "../core/sharing.js";
import { goInstead } from "../core/visit.js";
import { hasPeople, isGone, nameOf, pathOf } from "./live.js";
import { guestList, nameTag } from "./standings.js";

/** @param {LiveRoom} live @param {Control["action"]} action @param {Partial<Control>} [details] */
function control(live, action, details) {
  return live.send("control", { action, ...details });
}

/** @param {LiveRoom} live @param {Turn} turn */
function skipButton(live, turn) {
  const skip = () =>
    confirmFirst(
      t("Skip the phrase that {name} set?", { name: nameOf(turn) }),
      t("Skip it"),
      () => control(live, "skip", { round: turn.round }),
      t("Its answer is never shown, and nobody scores on it."),
    );
  return button(t("Skip this phrase"), skip, { key: "skip", class: "small" });
}

/** The phrase is not even fetched until the host agrees.
 * @param {LiveRoom} live @param {Turn | Place} setter */
function offerToRead(live, setter) {
  const title = t("The phrase that {name} set", { name: nameOf(setter) });
  const read = async () => {
    /** @type {ReadPhrase} */
    const { round, phrase, clue } = await ask(`${pathOf(live.view.code)}/read`, {
      seat: setter.seat,
    });
    const skip = () => (closeDialog(), control(live, "skip", { round }));
    openDialog(title, () => [
      h(
        "div",
        { class: "card stack centred" },
        verbatim(phrase, { class: "large" }, "b"),
        clue && verbatim(clue, {}, "p"),
      ),
      h(
        "div",
        { class: "row ends" },
        button(t("Skip it"), skip, { class: "danger" }),
        button(t("Keep it"), closeDialog, { class: "primary", autofocus: true }),
      ),
    ]);
  };
  confirmFirst(
    t("Show the phrase on this screen?"),
    t("Show it here"),
    read,
    t(
      "It is spoiled for you and for anyone who can see this screen. If this is on a projector, freeze the picture first, or use a phone on which you are the host.",
    ),
  );
}

/** @param {LiveRoom} live @param {Turn} turn */
function readButton(live, turn) {
  const label = turn.isRead ? t("Read it again") : t("Read it first");
  return button(label, () => offerToRead(live, turn), { key: "read", class: "small" });
}

/** @param {LiveRoom} live */
function start(live) {
  const { phase, isParty, places, number, rounds } = live.view;
  const begin = () => control(live, "start", { number: number + 1 });
  const missing = isParty ? places.filter((each) => !each.hasSet && !each.isSolver).length : 0;
  const isLast = number + 1 === rounds;
  if ((phase !== "lobby" && !isLast) || missing === 0 || rounds === 0) return begin();
  return confirmFirst(
    tn(
      "{count} player has no phrase yet. Start?",
      "{count} players have no phrase yet. Start?",
      missing,
    ),
    t("Start"),
    begin,
    isLast
      ? t("This is the last round. After it, it is too late to set one.")
      : t("They can still set one between the rounds."),
  );
}

/** The way on, between rounds. It is never where "End the round" was. @param {LiveRoom} live */
export function nextStep(live) {
  const { phase, nextTurn, code, isRepeatable, isLesson } = live.view;
  const rematch = () => live.send("rematch", {});
  if (phase === "finished") {
    return h(
      "div",
      { key: phase, class: "row next-step" },
      isRepeatable && button(t("Rematch"), rematch, { class: "primary" }),
      !isLesson &&
        (isRepeatable
          ? linkButton(t("Change the game"), `rematch/${code}`)
          : linkButton(t("Play again with new phrases"), `rematch/${code}`, "primary")),
    );
  }
  const isEmpty = !hasPeople(live.view);
  const label = phase === "lobby" ? t("Start") : t("Next round");
  return h(
    "div",
    { key: phase, class: "row next-step" },
    button(label, () => start(live), { class: "primary", disabled: isEmpty }),
    nextTurn &&
      !isEmpty &&
      h(
        "div",
        { class: "row up-next" },
        h("span", {}, upNext(nextTurn)),
        !nextTurn.isSolver && readButton(live, nextTurn),
        skipButton(live, nextTurn),
        nextTurn.mayOffend && h("b", { class: "bad" }, t("It holds a word that may offend.")),
      ),
  );
}

/** @param {Turn} turn */
export function upNext(turn) {
  return t("Next: a phrase by {name}", { name: nameOf(turn) });
}

/** What the host can do while a round is played. @param {LiveRoom} live */
export function roundControls(live) {
  const { phase, number, turn } = live.view;
  const end = () => control(live, "end", { number });
  return (
    phase === "playing" && [
      turn && skipButton(live, turn),
      button(t("End the round"), end, { key: "end", class: "small" }),
    ]
  );
}

/** Each name opens what can be done with that player. @param {LiveRoom} live */
export function managedGuests(live, places = live.view.places) {
  return guestList({ ...live.view, places, players: places.length }, (place, tag) =>
    button(tag, () => showPlayer(live, place), { class: "guest" }),
  );
}

/** @param {LiveRoom} live @param {Place} place */
function showPlayer(live, place) {
  const { seat, isSolver } = place;
  const state = { name: isSolver ? nameOf(place) : place.name };
  /** @param {Control["action"]} action */
  const doing = (action) => async () => {
    await control(live, action, { seat, name: state.name });
    closeDialog();
  };
  const remove = () =>
    confirmFirst(
      t("Remove {name}?", { name: nameOf(place) }),
      t("Remove"),
      doing("remove"),
      t("You can let them back under Players."),
    );
  const read = () => offerToRead(live, place);
  openDialog(nameOf(place), () => [
    place.hasSet &&
      !isSolver &&
      live.view.phase !== "finished" &&
      button(t("Read their phrase"), read),
    form(
      doing("rename"),
      field(t("Name"), textInput(state, "name")),
      h(
        "div",
        { class: "row spread" },
        button(t("Remove"), remove, { class: "danger" }),
        submitButton(t("Rename")),
      ),
    ),
  ]);
}

/** @param {LiveRoom} live */
export function showPlayers(live) {
  /** @param {Place} place */
  const removedRow = (place) =>
    h(
      "li",
      { key: place.seat, class: "row spread" },
      h("span", { class: "guest" }, nameTag(place)),
      button(t("Let back in"), () => control(live, "let back", { seat: place.seat })),
    );
  openDialog(t("Players"), () => {
    const { places, bench, isLocked, code } = live.view;
    const removed = bench.filter((each) => each.isRemoved);
    const waiting = bench.filter((each) => !each.isRemoved);
    return [
      h("p", { class: "faint" }, t("Choose a player to rename or remove.")),
      managedGuests(live, places),
      waiting.length > 0 && [
        h("h3", {}, t("Waiting for the next match")),
        managedGuests(live, waiting),
      ],
      removed.length > 0 && [
        h("h3", {}, t("Removed")),
        h("ul", { class: "stack" }, removed.map(removedRow)),
      ],
      h("h3", {}, isLocked ? t("Nobody else can join.") : t("Anyone with the link can join.")),
      !isLocked && copyable(t("The room's link"), linkTo(`room/${code}`)),
      button(isLocked ? t("Unlock the room") : t("Lock the room"), () =>
        control(live, isLocked ? "unlock" : "lock"),
      ),
    ];
  });
}

/** @param {LiveRoom} live */
export function showMore(live) {
  const { code, isLesson } = live.view;
  const close = async () => {
    await ask(`${pathOf(code)}/close`, {}).catch((error) => isGone(error) || Promise.reject(error));
    goInstead("host");
  };
  const finish = () => control(live, "finish");
  openDialog(t("More"), () => [
    live.view.phase === "results" &&
      button(t("End the match now"), () =>
        confirmFirst(
          t("End the match now?"),
          t("End the match now"),
          finish,
          t("The rounds that are left are not played."),
        ),
      ),
    !isLesson &&
      h(
        "a",
        { class: "button", href: `#/room/${code}`, target: "_blank", click: closeDialog },
        t("Play too, in a new tab"),
      ),
    button(
      t("Close the room"),
      () =>
        confirmFirst(
          t("Close the room?"),
          t("Close the room"),
          close,
          t("Its scores and typed phrases are erased."),
        ),
      { class: "danger" },
    ),
  ]);
}
