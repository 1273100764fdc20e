/** A room, as one of its players sees it. */
/** @import {Move, Room, Visit} from "../types.js" */
import { field, fill, form, h, heading, poll, refresh } from "../dom.js";
import { t } from "../locale.js";
import { Board, aboutPuzzle, verdictOf } from "../parts/board.js";
import { nameInput } from "../parts/choices.js";
import { scoreboard } from "../parts/progress.js";
import { tiles } from "../parts/tiles.js";
import { ask } from "../server.js";
import { joinForms } from "./lesson.js";

/** Someone who made no move sees the answer as the projector does. @param {Room} room */
function hasBoard({ phase, round }) {
  return Boolean(round && (phase === "playing" || round.you.over));
}

/** The round and the clock. @param {Room} room */
export function roomFacts({ phase, number, rounds, players, secondsLeft }) {
  if (phase === "lobby") return t("Players: {count}", { count: players });
  const round =
    phase === "finished" ? t("Final scores") : t("Round {number} of {rounds}", { number, rounds });
  if (secondsLeft === null) return round;
  const seconds = Math.ceil(secondsLeft);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return [round, " ", h("span", { class: "clock", role: "timer" }, clock)];
}

/** The puzzle that everyone has: blank while it is played, and whole afterwards. @param {Room} room */
export function roomPuzzle({ puzzle, language }) {
  if (!puzzle) return [];
  return [
    h("div", { class: "about" }, aboutPuzzle(puzzle)),
    h("div", { class: "phrase" }, tiles(puzzle.pattern, language)),
    puzzle.translation && h("p", { class: "faint centred", lang: "en" }, puzzle.translation),
  ];
}

/** @param {Visit} visit */
export async function room({ page, code, signal }) {
  const path = `/rooms/${code}`;
  const [facts, news] = [h("p", { class: "faint" }), h("p", { class: "unseen", role: "status" })];
  const [stage, scores] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const send = async (/** @type {Move} */ move) => show(await ask(`${path}/move`, move)).played;
  const board = new Board(send, async () => show(await ask(path)), signal);
  let latest = 0; // counts the replies shown, so that a slow poll cannot undo a move

  const join = async (/** @type {object} */ who) => show(await ask(`${path}/join`, who));

  function joinForm() {
    const name = nameInput();
    return form(
      () => join({ name: name.value }),
      field(t("Your name"), name),
      h("button", { class: "primary" }, t("Join")),
    );
  }

  /** @param {Room} room */
  function stageOf(room) {
    if (room.isRemoved) return h("p", {}, t("The host has removed you from this room."));
    if (!room.you) return room.isLesson ? joinForms(join) : joinForm();
    if (room.phase !== "lobby") return hasBoard(room) ? board.element : roomPuzzle(room);
    const welcome = h("h2", {}, t("You are in, {name}.", { name: room.you.name }));
    return h(
      "div",
      { class: "card centred" },
      welcome,
      h("p", {}, t("Waiting for the host to start…")),
    );
  }

  /** @param {Room} room */
  function show(room) {
    const { you, round, phase, number, places } = room;
    latest += 1;
    if (round && !board.show(round)) return room;
    const isRacing = phase === "playing";
    if (round) {
      const waiting = t("Finished: {finished} of {players}", {
        finished: room.finished,
        players: room.players,
      });
      refresh(board.ending, [round, isRacing && waiting], () => [
        ...verdictOf(round),
        isRacing && h("p", {}, waiting),
      ]);
    }
    fill(facts, roomFacts(room));
    refresh(news, [phase, number], () => roomFacts({ ...room, secondsLeft: null }));
    refresh(
      stage,
      [room.isRemoved, Boolean(you), phase === "lobby", hasBoard(room) ? "board" : room.puzzle],
      () => stageOf(room),
    );
    const showsScores = you && phase !== "lobby" && (!isRacing || round?.you.over);
    refresh(scores, showsScores && [you, places, phase], () =>
      !showsScores
        ? []
        : [
            h(
              "p",
              { class: "centred" },
              h(
                "b",
                {},
                t("Your place: {rank} · Points: {points}", { rank: you.rank, points: you.points }),
              ),
            ),
            scoreboard(places),
            phase === "results" &&
              h("p", { class: "faint centred" }, t("Waiting for the next round…")),
          ],
    );
    return room;
  }

  const title = heading(t("Room {code}", { code: code.toUpperCase() }));
  fill(page, h("div", { class: "titles" }, title, facts), news, stage, scores);
  await poll(async () => {
    const asked = latest;
    /** @type {Room} */
    const found = await ask(path);
    if (found.isPupil && !found.you && !found.isRemoved) await join({});
    else if (asked === latest) show(found);
  }, signal);
}
