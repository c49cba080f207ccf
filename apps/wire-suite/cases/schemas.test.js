import { expect, test } from "vitest";
import { ALL_VERSIONS } from "../support/requests.js";
import { checkMessage, SCHEMA_DIR } from "../support/schema-check.js";

test.for(ALL_VERSIONS)("replies are checked against the schema of %s", (version, { skip }) => {
  if (!SCHEMA_DIR)
    process.stderr.write(
      `Skipping schema checks for ${version}: set MCP_SCHEMA_DIR to the specification's schema folder\n`,
    );
  skip(!SCHEMA_DIR, "MCP_SCHEMA_DIR is not set");
  const malformed = { jsonrpc: "2.0", id: 1, result: { resultType: "complete", content: "text" } };
  expect(() => checkMessage(version, malformed, "tools/call")).toThrow("Not a CallToolResult");
});
