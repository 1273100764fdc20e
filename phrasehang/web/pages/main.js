/** Every screen, by the name that opens it: `#/records` opens `records`. */
import { start } from "./core/router.js";
import { followTheme, header } from "./parts/header.js";
import { browsers } from "./screens/browsers.js";
import { dare, reply } from "./screens/dare.js";
import { help } from "./screens/help.js";
import { home } from "./screens/home.js";
import { host, rematch } from "./screens/host.js";
import { daily, duel, fiction, game } from "./screens/play.js";
import { projector } from "./screens/projector.js";
import { records } from "./screens/records.js";
import { review } from "./screens/review.js";
import { room } from "./screens/room.js";
import { stump } from "./screens/stump.js";
import { copy, edit, newLesson } from "./teaching/editor.js";
import { pupil } from "./teaching/joining.js";
import { teach } from "./teaching/overview.js";
import { cards, worksheet } from "./teaching/paper.js";
import { lesson, pupilsClass } from "./teaching/practice.js";
import { invite, results } from "./teaching/results.js";
import { roster } from "./teaching/roster.js";

const SCREENS = {
  browsers,
  daily,
  dare,
  duel,
  fiction,
  game,
  help,
  home,
  host,
  records,
  rematch,
  reply,
  review,
  room,
  screen: projector,
  stump,
  // A teacher's, and then a pupil's.
  ...{ teach, "new-lesson": newLesson, edit, copy, results, roster, invite, worksheet, cards },
  ...{ class: pupilsClass, lesson, pupil },
};

followTheme();
start(SCREENS, header);
