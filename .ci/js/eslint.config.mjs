import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    // The page's scripts share one scope, which only the type checker sees as a whole.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: "error", "prefer-const": "error" },
  },
];
