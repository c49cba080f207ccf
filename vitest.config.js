import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps,tests}/**/*.test.{js,ts}"],
    exclude: ["**/node_modules/**", "**/dist/**"],
    // Bounds for a test that hangs. Nothing is timed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: "100%",
  },
});
