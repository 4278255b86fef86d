// Run from the repository root, since ESLint ignores files outside its working directory.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["src/render/page/vendor/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  {
    files: ["src/render/page/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      // Text from a game must never become markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["tests/browser/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
