import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";

const MARKUP = "Build nodes with h(), so that players' text stays text.";

export default [
  js.configs.recommended,
  {
    files: ["api/web/**/*.js"],
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    plugins: { "import-x": importX },
    settings: { "import-x/resolver-next": [createNodeResolver()] },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "import-x/named": "error",
      "import-x/no-cycle": "error",
      "import-x/no-unresolved": "error",
      "max-lines": ["error", 200],
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-globals": ["error", "event", "name", "open", "close", "status", "top", "parent", "length"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"].map((property) => ({ property, message: MARKUP })),
        { object: "crypto", property: "randomUUID", message: "It is missing over plain HTTP, as on a home network." },
      ],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
