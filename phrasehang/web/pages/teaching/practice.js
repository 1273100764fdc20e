/** A class and a lesson, as a pupil sees them. */
/** @import {Move} from "../parts/moves.js" */
/** @import {Homework, Progress, PupilsClass, PupilsLesson, View} from "../types.js" */
import { ask, Refusal } from "../core/connection.js";
import { button, heading, linkButton, verbatim } from "../core/controls.js";
import { afterDrawing, attempt, h } from "../core/html.js";
import { languageName, t, tc, tn } from "../core/locale.js";
import { rememberedInTab } from "../core/storage.js";
import { go, repeat } from "../core/visit.js";
import { Board } from "../parts/board.js";
import { withoutNotes } from "../parts/tiles.js";
import { dayInWords, dotted, dueBy, lateTag, lessonDoor, solvedShare, upTo } from "./common.js";
import { accountButton, Joining, ownCode } from "./joining.js";
import { listenButton } from "./speech.js";

const POLL_SECONDS = 15;
const GONE = 404;

/** As when a screen opens, so that a screen reader starts again from the top. */
const startOver = () => afterDrawing(() => document.querySelector("h1")?.focus());

/** @param {Progress} progress */
const isFinished = ({ solved, tasks }) => solved === tasks;
/** @param {number} count */
const leftToday = (count) => tn("{count} puzzle for today", "{count} puzzles for today", count);

/** @param {number} time */
function comeBack(time) {
  return t("Come back on {date} to review.", { date: dayInWords(time) });
}

/** Homework with the nearest date comes first, then other work for today, then the newest.
 * @param {Homework[]} lessons */
function byUrgency(lessons) {
  /** @param {Homework} lesson */
  const urgency = ({ due, progress }) =>
    isFinished(progress) ? (progress.due ? "b" : "c") : (due ?? "a");
  return [...lessons]
    .reverse()
    .sort((one, other) => urgency(one).localeCompare(urgency(other), "en"));
}

/** @param {Homework} lesson */
function homeworkDoor({ code, title, due, isOverdue, progress }) {
  const isDone = isFinished(progress);
  const toReview = tn("{count} to review", "{count} to review", progress.due);
  const state = isDone
    ? dotted(tc("homework", "Finished"), progress.due > 0 && toReview)
    : due && dueBy(due);
  const isLate = isOverdue && !isDone;
  return lessonDoor(
    `lesson/${code}`,
    title,
    h("small", {}, isLate && lateTag(), " ", state),
    solvedShare(progress),
  );
}

/** @param {Homework[]} lessons */
function today(lessons) {
  const count = lessons.reduce((sum, { progress }) => sum + progress.due, 0);
  const first = lessons.find(({ progress }) => progress.due > 0);
  const soonest = Math.min(...lessons.map(({ progress }) => progress.nextDue ?? Infinity));
  return h(
    "section",
    { class: "card stack today" },
    first
      ? [h("h2", {}, leftToday(count)), linkButton(t("Start"), `lesson/${first.code}`, "primary")]
      : [h("h2", {}, t("All done for today")), h("p", {}, comeBack(soonest))],
  );
}

export async function pupilsClass(code = "") {
  const path = `/classes/${code}`;
  /** @type {PupilsClass} */
  let seen = await ask(path);
  /** @param {PupilsClass} latest */
  const take = (latest) => ((seen = latest), startOver());
  const joining = new Joining(async (who) => take(await ask(`${path}/join`, who)));
  const leave = async () => take(await ask(`${path}/leave`, {}));
  repeat(async () => seen.you && (seen = await ask(path)), POLL_SECONDS);
  return () => {
    const [title, lessons] = [heading(verbatim(seen.name)), byUrgency(seen.lessons)];
    if (!seen.you) return [title, joining.draw(seen)];
    return [
      h("div", { class: "row spread" }, title, accountButton(seen.you, leave)),
      lessons.length > 0
        ? [today(lessons), h("div", { class: "doors" }, lessons.map(homeworkDoor))]
        : h("p", { class: "card" }, t("No lessons yet.")),
    ];
  };
}

/** In the language that is being learnt, whichever way it was asked.
 * @param {View} view @param {string} language */
function wordToHear({ language: guessedIn, secret, clue, pieces }, language) {
  if (guessedIn !== language) return clue.includes("_") ? "" : clue.replace(/\(.*?\)|\[.*?\]/g, "");
  const characters = [...(secret ?? "")];
  return withoutNotes(pieces.map((piece) => characters.splice(0, [...piece].length).join("")));
}

export async function lesson(code = "") {
  const path = `/lessons/${code}`;
  /** @type {PupilsLesson} */
  let seen = await ask(path);
  /** @type {Board | null} */
  let board = null;
  let showsGame = false;

  /** @param {PupilsLesson} latest */
  function take(latest, withGame = true) {
    seen = latest;
    startOver();
    showsGame = withGame && Boolean(seen.game);
    if (!showsGame || !seen.game) return;
    board ??= new Board(seen.game, act);
    board.show(seen.game);
    rememberedInTab.set("lesson game", seen.game.key);
  }

  /** A game is gone if the pupil or the lesson is, or if an edit came before its first move.
   * @param {Move} move @param {string} key @returns {Promise<View>} */
  async function act(move, key) {
    try {
      /** @type {View} */
      const view = await ask(`/games/${key}/moves`, move);
      if (view.outcome) seen = await ask(path);
      return view;
    } catch (error) {
      if (!(error instanceof Refusal && error.status === GONE)) throw error;
      go(`lesson/${code}`);
      return /** @type {Board} */ (board).view;
    }
  }

  const next = async () => take(await ask(`${path}/next`, {}));
  const leave = async () => take(await ask(`${path}/leave`, {}));
  const joining = new Joining(async (who) => take(await ask(`${path}/join`, who)));

  // A reload keeps a result on show. A pupil who comes back later goes on to what is due.
  const isOver = Boolean(seen.game?.outcome);
  const isReload = isOver && seen.game?.key === rememberedInTab.get("lesson game");
  const hasWork = Boolean(seen.progress?.due) || (seen.game && !isOver);
  if (hasWork && !isReload && !seen.isArchived) await next();
  else take(seen, isReload || !isOver);
  addEventListener("hashchange", () => rememberedInTab.set("lesson game", ""), { once: true });

  /** @param {Progress} progress @param {View} [view] the game that has just ended */
  function onward(progress, view) {
    const { due, nextDue } = progress;
    const { itsClass, isArchived, language, you } = seen;
    const word = view && wordToHear(view, language);
    const listen = word && listenButton(word, language);
    const back =
      itsClass &&
      linkButton(
        t("All my lessons"),
        `class/${itsClass.code}`,
        due && !isArchived ? "" : "primary",
      );
    if (isArchived) return [archived(), h("div", { class: "next" }, listen, back)];
    if (nextDue === null) {
      const onwards = button(t("Next puzzle"), next, { class: "primary" });
      return [
        h("div", { class: "next" }, onwards, listen, back),
        h(
          "p",
          { class: "faint" },
          dotted(leftToday(due), !isFinished(progress) && seen.due && dueBy(seen.due)),
        ),
      ];
    }
    return [
      h(
        "div",
        { class: "card stack today" },
        h("h2", {}, t("This lesson is done for today")),
        h("p", {}, comeBack(nextDue)),
      ),
      h("div", { class: "next" }, back, listen, button(t("Practise anyway"), next)),
      you && !itsClass && ownCode(you),
    ];
  }

  const archived = () => h("p", { class: "card" }, t("Your teacher has put this lesson away."));

  return () => {
    const { you, progress, title, due, itsClass } = seen;
    if (!you || !progress) {
      const about = due && h("p", { class: "faint" }, dueBy(due));
      return [
        h("div", {}, heading(verbatim(title)), about),
        seen.isArchived ? archived() : joining.draw(seen),
      ];
    }
    const view = showsGame ? board?.view : undefined;
    const canGoOn = progress.due > 0 && !seen.isArchived;
    return [
      h(
        "div",
        { class: "titles" },
        itsClass &&
          upTo(h("span", { class: "unseen" }, t("All my lessons")), `class/${itsClass.code}`),
        h("div", {}, heading(verbatim(title)), solvedShare(progress)),
        accountButton(you, leave),
      ),
      view
        ? board?.draw({
            opening: dotted(
              languageName(view.language),
              seen.isStrict ? t("Strict accents") : t("Pick a letter."),
            ),
            ending: view.outcome && onward(progress, view),
            next: canGoOn ? () => attempt(next) : undefined,
          })
        : onward(progress),
    ];
  };
}
