/** Every screen, by the name that opens it: `#/records` opens `records`. */
import { start } from "./core/router.js";
import { followTheme, header } from "./parts/header.js";
import { browsers } from "./screens/browsers.js";
import { dare, reply } from "./screens/dare.js";
import { help } from "./screens/help.js";
import { home } from "./screens/home.js";
import { daily, duel, fiction, game } from "./screens/play.js";
import { records } from "./screens/records.js";
import { review } from "./screens/review.js";
import { stump } from "./screens/stump.js";

const SCREENS = {
  browsers,
  daily,
  dare,
  duel,
  fiction,
  game,
  help,
  home,
  records,
  reply,
  review,
  stump,
};

followTheme();
start(SCREENS, header);
