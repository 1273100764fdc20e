/** The host's screen of a room, for a projector. It shows no letter until a round has ended. */
/** @import {Link} from "../types.js" */
import { ask } from "../core/connection.js";
import { button, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, t } from "../core/locale.js";
import { goInstead } from "../core/visit.js";
import { addressOf, invitation, sharingNote } from "../parts/invitation.js";
import { managedGuests, nextStep, roundControls, showMore, showPlayers } from "../rooms/hosting.js";
import {
  LiveRoom,
  closedRoom,
  hasPeople,
  outcomeHeading,
  pathOf,
  playerCount,
  roomHeading,
  roomPuzzle,
  roomRules,
  setBy,
  stageOf,
  tally,
} from "../rooms/live.js";
import { podium, racers, standings } from "../rooms/standings.js";

const CROWD = 12; // more players than this are set smaller

/** @param {LiveRoom} live @param {Link} link */
function lobby(live, link) {
  const room = live.view;
  return [
    h("div", { class: "stack" }, invitation(link, room.code), sharingNote()),
    h(
      "div",
      { class: "stack" },
      roomRules(room),
      nextStep(live),
      h(
        "h2",
        { "aria-live": "polite" },
        hasPeople(room) ? playerCount(room.players) : t("Waiting for players…"),
      ),
      managedGuests(live),
    ),
  ];
}

/** @param {LiveRoom} live */
function stage(live) {
  const room = live.view;
  if (room.phase === "playing") {
    const progress = { class: "centred", tabindex: -1, autofocus: true };
    return [roomPuzzle(room), h("h2", progress, tally(room)), racers(room)];
  }
  if (room.phase === "finished") return [roomPuzzle(room), podium(room, nextStep(live))];
  return [roomPuzzle(room), outcomeHeading(room), nextStep(live), standings(room)];
}

/** @param {string} code */
export async function projector(code = "") {
  if (!hello.isHost) {
    goInstead(`room/${code}`); // the host has passed on the address of their own screen
    return () => null;
  }
  /** @type {Link} */
  const link = await ask(`${pathOf(code)}/link`);
  const live = await LiveRoom.open(`${pathOf(code)}/screen`);
  return () => {
    const room = live.view;
    if (live.isClosed) return closedRoom();
    const { phase, isLocked } = room;
    const facts = [stageOf(room), phase !== "finished" && setBy(room)].filter(Boolean).join(" · ");
    const wayIn = isLocked
      ? t("Nobody else can join.")
      : phase !== "lobby" && verbatim(addressOf(link));
    return [
      h(
        "div",
        { class: "room-bar" },
        h("div", {}, roomHeading(room), h("p", { class: "faint" }, wayIn)),
        h("p", { class: "facts" }, facts, " ", live.clock()),
        h(
          "div",
          { class: "row ends" },
          roundControls(live),
          button(t("Players"), () => showPlayers(live), { class: "small" }),
          button(t("More"), () => showMore(live), { class: "small" }),
        ),
      ),
      live.news(),
      h(
        "div",
        { key: phase, class: `stage in-${phase}`, "data-crowd": room.players > CROWD },
        phase === "lobby" ? lobby(live, link) : stage(live),
      ),
    ];
  };
}
