import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Compile } from "typebox/schema";
import { describe, expect, test } from "vitest";
import { portableSchema, testClient, toolFindings } from "../dist/index.js";
import { makeServer, object } from "./support.js";

const { JSON_SCHEMA_TESTS_DIR, REAL_TOOLS_FILE } = process.env;
const read = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
/** TypeBox would find `toString` on every object. */
const bare = (value) =>
  JSON.parse(JSON.stringify(value), (_key, part) =>
    typeof part === "object" && part !== null && !Array.isArray(part) ? Object.setPrototypeOf(part, null) : part,
  );

const DIALECTS = {
  "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
  draft7: "http://json-schema.org/draft-07/schema#",
};

/** These name a document on the suite's own server, or a meta-schema. */
function needsRemote(file, { schema, description }) {
  if (["refRemote.json", "vocabulary.json"].includes(file)) return true;
  if (/"\$ref":"https?:\/\/json-schema\.org/.test(JSON.stringify(schema))) return true;
  return (
    file === "dynamicRef.json" &&
    /strict-tree|implementation dynamic|\$defs first|\$ref first|\$ref to \$dynamicRef/.test(description)
  );
}

describe.skipIf(!JSON_SCHEMA_TESTS_DIR).each(Object.entries(DIALECTS))(
  "the JSON Schema test suite, %s",
  (folder, $schema) => {
    test("passes, but that formats are enforced, and no schema is stricter once rewritten", async () => {
      const wrong = [];
      let passed = 0;
      for (const file of readdirSync(join(JSON_SCHEMA_TESTS_DIR, folder)).filter((name) => name.endsWith(".json"))) {
        for (const group of read(JSON_SCHEMA_TESTS_DIR, folder, file)) {
          const { schema, tests } = group;
          const value = typeof schema === "boolean" ? schema : { $id: "https://suite.test/root", $schema, ...schema };
          const server = makeServer({ strictArguments: true });
          const register = () => server.tool("run", { input: object({ value }) }, () => "");
          if (needsRemote(file, group)) {
            if (file !== "vocabulary.json") expect(register, group.description).toThrow("nothing is fetched");
            continue;
          }
          register();
          const inputSchema = portableSchema(object({ value }));
          const rewritten = Compile(inputSchema);
          for (const { rule } of toolFindings({ name: "run", inputSchema }))
            wrong.push(`${group.description}: ${rule}`);
          for (const { description, data, valid } of tests) {
            const refused = (error) => (error.message.includes("Invalid arguments") ? false : error.message);
            const verdict = await testClient(server)
              .call("run", { value: data })
              .then(() => true, refused);
            if (verdict === true && !rewritten.Check(bare({ value: data })))
              wrong.push(`${file}: ${group.description}: ${description}: stricter once rewritten`);
            if (verdict === (valid && !/only an annotation/.test(description))) passed++;
            else wrong.push(`${file}: ${group.description}: ${description}: ${verdict}`);
          }
        }
      }
      expect(wrong).toEqual([]);
      expect(passed).toBeGreaterThan(890);
    }, 60_000);
  },
);

test.skipIf(!REAL_TOOLS_FILE)(
  "the tools of published servers register, and answer a call",
  async () => {
    for (const { tools } of read(REAL_TOOLS_FILE)) {
      const server = makeServer();
      for (const { name, inputSchema: input, outputSchema: output } of tools) {
        server.tool(name, { input }, () => "ran");
        const findings = toolFindings({ name, inputSchema: portableSchema(input) });
        expect(findings.filter(({ rule }) => !rule.endsWith("-name"))).toEqual([]);
        if (output) makeServer().tool(name, { output }, () => ({}));
        const answer = await testClient(server)
          .call(name, {})
          .catch((error) => ({ text: error.message }));
        expect(answer.text).toMatch(
          input.required?.length ? "must have required properties" : /^ran$|Invalid arguments/,
        );
      }
    }
  },
  60_000,
);
