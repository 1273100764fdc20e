/** Keeps the progress in a learning platform, by the run-time API of SCORM 1.2. */
/** @import {Lesson, Progress, Store} from "./progress.js" */
import { noProgress, solvedIn } from "./progress.js";

/** @typedef {Record<string, (...values: string[]) => string>} Api */

const FORMAT = "1";
const MOST_CHARACTERS = 4096; // of suspend_data

/** In the frames around the page, or around the one that opened it.
 * @param {Window | null} frame @returns {Api | undefined} */
function apiAbove(frame) {
  if (!frame) return undefined;
  try {
    const { API } = /** @type {{API?: Api}} */ (frame);
    if (API?.LMSInitialize) return API;
  } catch {
    // It is another site's frame.
  }
  return frame.parent === frame ? undefined : apiAbove(frame.parent);
}

/** Four characters for each task that was tried, and then the latest game if there is room.
 * @param {Lesson} lesson @param {Progress} progress */
function suspended({ tasks }, { tried, latest }) {
  const tags = new Set(tasks.map(([tag]) => tag));
  const numbers = tried.filter(([tag]) => tags.has(tag)).map(([tag, won]) => 2 * tag + +won);
  const bytes = numbers.flatMap((number) => [number >> 16, (number >> 8) & 0xff, number & 0xff]);
  const start = `${FORMAT} ${btoa(String.fromCharCode(...bytes))} `;
  const whole = start + encodeURIComponent(JSON.stringify(latest));
  return whole.length <= MOST_CHARACTERS ? whole : `${start}null`;
}

/** @param {string} data @returns {Progress} */
function resumed(data) {
  const [format, tried, latest] = data.split(" ");
  const progress = noProgress();
  try {
    if (format !== FORMAT) return progress;
    for (const three of atob(tried).match(/.../gs) ?? []) {
      const number = [...three].reduce((sum, byte) => 256 * sum + byte.charCodeAt(0), 0);
      progress.tried.push([number >> 1, number % 2 === 1]);
    }
    progress.latest = JSON.parse(decodeURIComponent(latest));
  } catch {
    // A platform has cut it short. What was read stands.
  }
  return progress;
}

/** As HHHH:MM:SS. @param {number} seconds */
function timespan(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":");
}

/** Null where no platform answers. @param {Lesson} lesson @returns {Store | null} */
export function platformStore(lesson) {
  const api = apiAbove(window) ?? apiAbove(window.top?.opener);
  if (String(api?.LMSInitialize("")) !== "true" || !api) return null;
  const progress = resumed(String(api.LMSGetValue("cmi.suspend_data")));
  const set = (/** @type {string} */ name, /** @type {string | number} */ value) =>
    api.LMSSetValue(`cmi.${name}`, `${value}`);
  let gamesCommitted = -1;

  function save() {
    const share = solvedIn(lesson, progress) / lesson.tasks.length;
    set("suspend_data", suspended(lesson, progress));
    set("core.score.min", 0);
    set("core.score.max", 100);
    set("core.score.raw", Math.round(10_000 * share) / 100);
    set("core.lesson_status", share === 1 ? "completed" : "incomplete");
    set("core.session_time", timespan(performance.now() / 1000));
    // A platform may make the pupil wait for each commit, so not every move has one.
    if (gamesCommitted < progress.games.length) api?.LMSCommit("");
    gamesCommitted = progress.games.length;
  }

  set("core.exit", "suspend");
  document.addEventListener("visibilitychange", () => document.hidden && api.LMSCommit(""));
  addEventListener("pagehide", () => (save(), api.LMSFinish("")));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return { load: () => progress, save };
}
