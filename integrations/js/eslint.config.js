import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist", "src/generated", "target"] },
  js.configs.recommended,
  typescript.configs.recommended,
  // The type checker finds undefined names, and knows each file's globals.
  { rules: { "no-undef": "off" } },
);
