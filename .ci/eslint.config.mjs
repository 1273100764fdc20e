import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const OLDEST_BROWSERS = ["safari >= 15.4", "ios_saf >= 15.4", "chrome >= 100"];
const HARMLESS_IF_UNKNOWN = ["forced-color-adjust", "user-select"];
const tooNew = (selector) => ({ selector, message: "The oldest browsers lack this." });

export default [
  {
    files: ["**/*.js"],
    // tsconfig.json holds the language's own methods to the same year.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { compat },
    settings: { browsers: OLDEST_BROWSERS },
    rules: {
      ...js.configs.recommended.rules,
      "compat/compat": "error",
      "no-restricted-syntax": [
        "error",
        tooNew("StaticBlock"),
        tooNew(String.raw`Literal[regex.pattern=/\(\?<[=!]/]`),
        tooNew("MemberExpression[object.name='AbortSignal']"),
      ],
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      // What every browser had by 2021, and by name, the newer things that the oldest two have.
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          allowProperties: ["accent-color", "color-scheme", "outline", ...HARMLESS_IF_UNKNOWN],
          allowPropertyValues: { "overflow-wrap": ["anywhere"] },
          allowSelectors: ["backdrop", "focus-visible"],
          allowMediaConditions: ["forced-colors"],
        },
      ],
    },
  },
];
