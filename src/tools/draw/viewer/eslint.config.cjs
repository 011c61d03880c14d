module.exports = [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: {ecmaVersion: 2020, sourceType: "script"},
    rules: {
      // The files share one scope in the page, and the type checker sees them together.
      "no-undef": "off",
      "no-unused-vars": ["error", {vars: "local"}],
      "curly": "error",
      "eqeqeq": "error",
      "max-len": ["error", 100],
      "prefer-const": "error",
      "quotes": ["error", "double"],
      "semi": "error",
    },
  },
];
