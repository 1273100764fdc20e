/** The site: those of the pages' screens that need neither the solver nor other people. */
import { dare, reply } from "../../../web/pages/screens/dare.js";
import { home } from "../../../web/pages/screens/home.js";
import { daily, duel, game } from "../../../web/pages/screens/play.js";
import { records } from "../../../web/pages/screens/records.js";
import { startOnceLoaded } from "../hello.js";
import { answerWith } from "../server.js";
import { SITE_ROUTES } from "./routes.js";

answerWith(SITE_ROUTES);
startOnceLoaded({ daily, dare, duel, game, home, records, reply });
