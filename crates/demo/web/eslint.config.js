import js from "@eslint/js";

// The type checker finds undefined names, and knows each file's globals.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
