import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";

// The site serves both apps' static folders as one, so `campaign` imports from `rules` by address.
const resolver = createNodeResolver({ alias: { "/static/rules": [`${import.meta.dirname}/rules/static/rules`] } });

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  {
    files: ["*/static/**/*.js"],
    // The newest syntax that Safari 15 reads in full.
    languageOptions: { ecmaVersion: 2021, sourceType: "module", globals: { ...globals.browser, htmx: "readonly" } },
    plugins: { "import-x": importX },
    settings: { "import-x/resolver-next": [resolver] },
    rules: {
      "no-undef": "error",
      "no-var": "error",
      "prefer-const": "error",
      eqeqeq: "error",
      // A module can make a global only through these. The others are easily read by mistake for a local name.
      "no-restricted-globals": [
        "error", "window", "globalThis", "self", "event", "name", "status", "open", "close", "focus",
      ],
      "import-x/no-cycle": "error",
      "import-x/no-unresolved": "error",
      "import-x/named": "error",
      "import-x/no-mutable-exports": "error",
    },
  },
];
