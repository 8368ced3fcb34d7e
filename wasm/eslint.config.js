import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  { files: ["example/*.js", "tests/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "bench/*.js", "tests/*.js"], languageOptions: { globals: globals.node } },
];
