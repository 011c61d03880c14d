module.exports = [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: {ecmaVersion: 2022, sourceType: "module"},
    rules: {
      "no-undef": "off", // The type checker knows better which names there are.
      "curly": "error",
      "eqeqeq": "error",
      "max-len": ["error", 100],
      "prefer-const": "error",
      "quotes": ["error", "double"],
      "semi": "error",
    },
  },
  {
    // The files of a page share one scope.
    files: ["**/draw/viewer/*.js", "**/playground/page/*.js"],
    languageOptions: {ecmaVersion: 2020, sourceType: "script"},
    rules: {"no-unused-vars": ["error", {vars: "local"}]},
  },
];
