// scripts/lint uses this file, and installs these packages in the build folder.

import { createRequire } from "node:module";

const require = createRequire(`${process.env.FOLEYD_BUILD}/`);
const globals = require("globals");

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Names must stay text." })),
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
