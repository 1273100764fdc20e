/** A lesson in one file. All that it needs is in the page. */
import { exported } from "../bytes.js";
import { helloWith, localeFor, startOnceLoaded } from "../hello.js";
import { useLetterTables } from "../rules/letters.js";
import { answerWith } from "../server.js";
import { platformStore } from "./scorm.js";
import { lessonScreen } from "./screen.js";

/** @type {import("./progress.js").Lesson} */
const lesson = exported(String(document.getElementById("lesson")?.textContent));
const locales = Object.keys(lesson.texts);
const platform = lesson.isScorm ? platformStore(lesson) : null;

useLetterTables(lesson.letters);
answerWith({
  "GET /hello": ({ speaks }) => {
    const locale = localeFor(speaks, locales);
    return helloWith({ locale, locales, messages: lesson.texts[locale] });
  },
});
startOnceLoaded({ home: () => lessonScreen(lesson, platform) });
