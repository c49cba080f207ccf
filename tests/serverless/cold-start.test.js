import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { commandFor, launch } from "@tripod-mcp/harness";
import { beforeAll, describe, expect, test } from "vitest";
import { BUNDLED_PACKAGES, ROOT } from "../../scripts/packages.js";

const _meta = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};
const CALL = {
  jsonrpc: "2.0",
  id: 1,
  method: "tools/call",
  params: { name: "greet", arguments: { name: "Ada" }, _meta },
};

describe("a plain server that has answered one call", () => {
  /** V8's coverage names each file that was loaded, and counts the calls of its functions. */
  let scripts;
  let builtIns;

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), "tripod-cold-start-"));
    const command = commandFor("node", new URL("fixtures/plain-stdio.js", import.meta.url));
    const program = launch(command, { env: { NODE_V8_COVERAGE: folder } });
    program.child.stdin.end(`${JSON.stringify(CALL)}\n`);
    await program.exited;
    expect(program.stdout, program.stderr).toContain("Hello, Ada");
    const { result } = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), "utf8"));
    scripts = result.filter(({ url }) => url.startsWith("file:"));
    builtIns = result.map(({ url }) => url).filter((url) => url.startsWith("node:"));
    return () => rmSync(folder, { recursive: true });
  });

  test("has loaded Zod, and only these files besides", () => {
    const files = scripts.map(({ url }) => relative(ROOT, fileURLToPath(url)).replaceAll("\\", "/"));
    expect(files.filter((file) => !/\/node_modules\/zod\/|^tests\//.test(file)).toSorted()).toEqual([
      "packages/core/dist/adapter.js",
      "packages/core/dist/index.js",
      "packages/core/dist/shared.js",
      "packages/node/dist/index.js",
      "packages/schema/dist/index.js",
      "packages/schema/dist/zod-compiler.js",
    ]);
  });

  test("has built no Zod shape for an option or a method that it does not use", () => {
    const { functions } = scripts.find(({ url }) => url.endsWith("/zod/v4/classic/schemas.js"));
    const calls = (name) => functions.find(({ functionName }) => functionName === name)?.ranges[0].count ?? 0;
    // The tool's input is the one object.
    const expected = { object: 1, strictObject: 0, looseObject: 0, union: 0, record: 0, _enum: 0, int: 0 };
    expect(Object.fromEntries(Object.keys(expected).map((name) => [name, calls(name)]))).toEqual(expected);
  });

  test("has converted its tool's schema, so that a mistake would have failed, but has not rewritten it for a list", () => {
    const { functions } = scripts.find(({ url }) => url.endsWith("/schema/dist/index.js"));
    const calls = (name) => functions.find(({ functionName }) => functionName === name).ranges[0].count;
    expect([calls("convert"), calls("rewrite")]).toEqual([1, 0]);
  });

  test("has not loaded Web Crypto", () => {
    expect(builtIns).toContain("node:net");
    expect(builtIns).not.toContain("node:internal/crypto/webcrypto");
  });
});

test.for(BUNDLED_PACKAGES)(
  "the files of %s spare Bun from transpiling them, and are the ASCII that this needs",
  (name) => {
    const dist = join(ROOT, "packages", name, "dist");
    const files = readdirSync(dist).filter((file) => file.endsWith(".js") && file !== "typebox.js");
    expect(files).toContain("index.js");
    for (const file of files) {
      const code = readFileSync(join(dist, file), "utf8");
      expect([code.split("\n", 1)[0], code.match(/\P{ASCII}/u)?.[0]], file).toEqual(["// @bun", undefined]);
    }
  },
);
