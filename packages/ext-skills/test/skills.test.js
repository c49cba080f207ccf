import { createHash } from "node:crypto";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createServer, testClient } from "@tripod-mcp/core";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { skills } from "../dist/index.js";
import { FILES, skillFile } from "./files.js";
import { folderOf } from "./folder.js";

const CLEAN = skillFile("a");
const INVALID = { code: -32602 };

async function serving(options, serverOptions) {
  const lines = [];
  const log = ({ level, message }) => level !== "debug" && lines.push(message);
  const server = createServer({ name: "s", version: "1", log, ...serverOptions });
  server.extend(await skills(options));
  return { server, lines, client: testClient(server) };
}
const listed = async (client) => (await client.request("skills/list")).skills;
const urisOf = (items) => items.map(({ uri }) => uri);
const children = async (client, uri) => urisOf((await client.request("resources/directory/read", { uri })).resources);

describe("SKILL.md", () => {
  test.for(
    Object.entries({
      "a byte-order mark": `\uFEFF${CLEAN}`,
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      CR: CLEAN.replaceAll("\n", "\r"),
      "blank lines first": `\n \n${CLEAN}`,
      "a space after the dashes": CLEAN.replace("---", "--- "),
    }),
  )("with %s is served as the clean file is", async ([, saved]) => {
    const { client } = await serving({ directory: folderOf({ "a/SKILL.md": saved }) });
    const uri = "skill://a/SKILL.md";
    const digest = `sha256:${createHash("sha256").update(CLEAN).digest("hex")}`;
    const frontmatter = { name: "a", description: "How to do a" };
    expect(await listed(client)).toEqual([
      { uri, frontmatter, resources: [{ uri, digest, size: Buffer.byteLength(CLEAN) }] },
    ]);
    expect((await client.read(uri)).text).toBe(CLEAN);
  });

  test.for([
    ["", "1: start the file"],
    ["---\nname: a\n", "1: the frontmatter has no closing"],
    ["---\n---\n", "1: the frontmatter must hold fields"],
    ["---\nname: a\n---\n", "1: description is missing"],
    ["\r\n---\r\nname: a\r\ndescription: Plans\r\n  license: MIT\r\n---\r\n", /:4: .* in quotes/],
    ["---\ndescription: Use: if\n  asked\nname: a\nname: a\n---\n", "5: Map keys must be unique"],
    [skillFile("<your-name>"), "2: name must be lowercase"],
    [skillFile("a", `x: ${"x".repeat(65_536)}\n`), "1: the frontmatter is longer than 65536"],
    [skillFile("a", "name: a\n"), "4: Map keys must be unique"],
    [skillFile("a", "x: &x [*x]\n"), "4: hosts do not read"],
    [skillFile("a", "metadata:\n\u00A0\u00A0by: me\n"), "5: there is an invisible character, U+00A0"],
    [skillFile("a", "license:\u00A0MIT\n"), "4: there is an invisible character, U+00A0"],
    [skillFile("a", "\u001B[1mlicense: MIT\n"), "4: there is an invisible character, U+001B"],
    [skillFile("a", "x: .nan\n"), "4: JSON cannot hold"],
    [Buffer.from(CLEAN, "latin1"), "5: this is not UTF-8"],
    [Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "1: this is not UTF-8"],
  ])("that is bad is left out with its line, and fails start-up if it is alone (%#)", async ([saved, message]) => {
    const directory = folderOf({ "a/SKILL.md": saved });
    const expected = typeof message === "string" ? `${join(directory, "a/SKILL.md")}:${message}` : message;
    await expect(skills({ directory })).rejects.toThrow(expected);

    const { client, lines } = await serving({ directory, files: { "b/SKILL.md": skillFile("b") } });
    expect(urisOf(await client.list("resources"))).toEqual(["skill://b/SKILL.md"]);
    expect(lines).toEqual([expect.stringMatching(/The skill is left out$/)]);
    expect(lines[0]).toMatch(expected);
  });

  test.for([
    ["description: Plans. Use when: asked", { description: "Plans. Use when: asked" }, "3: description is not valid"],
    ["description: Plans.\n  Use when: asked", { description: "Plans. Use when: asked" }, "3: description is not"],
    ['description: "Go" or `stop`', { description: '"Go" or `stop`' }, "3: description is not valid"],
    ["description: d\nglobs: **/*.ts", { globs: "**/*.ts" }, "4: globs is not"],
    ["description: d\nargument-hint: [pr] [team]", { "argument-hint": "[pr] [team]" }, "4: argument-hint is not"],
    [`description: ${"😀".repeat(1025)}`, { description: `${"😀".repeat(1023)}…` }, "3: description is longer"],
    [`description: |\n${"  one\n".repeat(300)}`, { description: `${"one\n".repeat(255)}one…` }, "3: description is"],
    [`description: d\ncompatibility: ${"x".repeat(501)}`, { compatibility: `${"x".repeat(499)}…` }, "4: compatibility"],
    ["description: d\ncompatibility: [git]", { compatibility: '["git"]' }, "4: compatibility is not text"],
    ["description: d\ncompatibility:", {}, "4: compatibility is empty"],
  ])("whose meaning is plain is served so that a host parses it to the listed fields (%#)", async (row) => {
    const [fields, mended, warning] = row;
    const { client, lines } = await serving({ files: { "a/SKILL.md": `---\nname: a\n${fields}\n---\nUse: it\n` } });
    const [{ uri, frontmatter, resources }] = await listed(client);
    const { text } = await client.read(uri);
    const [, yaml, body] = text.split(/^---\n/m);
    expect(frontmatter).toEqual({ name: "a", description: "d", ...mended });
    expect([parse(yaml), body]).toEqual([frontmatter, "Use: it\n"]);
    expect(resources[0].digest).toBe(`sha256:${createHash("sha256").update(text).digest("hex")}`);
    expect(lines).toEqual([expect.stringContaining(`SKILL.md"]:${warning}`)]);
  });

  test.for([
    ["a/SKILL.md", skillFile("b"), "a/b", 'name is "b", but its folder is "a"'],
    ["a/SKILL.md", skillFile("A--a"), "a", "2: name must be lowercase"],
    ["a/SKILL.md", "---\ndescription: d\n---\n", "a", "1: name is missing"],
    ["404/SKILL.md", skillFile("404"), "404", "2: name must be"],
    ["a_b/SKILL.md", skillFile("A B"), "a_b/a-b", "2: name must be lowercase"],
    ["a/skill.md", CLEAN, "a", "rename it to SKILL.md"],
  ])("that is misnamed gets a URI that ends in a valid name (%#)", async ([path, saved, root, warning]) => {
    const { client, lines } = await serving({ files: { [path]: saved } });
    const [{ uri, frontmatter }] = await listed(client);
    expect([uri, frontmatter.name]).toEqual([`skill://${root}/SKILL.md`, root.split("/").at(-1)]);
    expect(parse((await client.read(uri)).text.split("---\n")[1])).toEqual(frontmatter);
    expect(lines[0]).toContain(warning);
  });

  test("that hosts load all the same is served with a warning", async () => {
    const files = { "a/SKILL.md": skillFile("a", "metadata:\n  version: 2\n"), "x/a/SKILL.md": CLEAN };
    const { client, lines } = await serving({ files });
    expect((await listed(client))[0].frontmatter.metadata).toEqual({ version: 2 });
    expect(lines.join("\n")).toMatch(/:5: metadata.version should be text.*\n.*have the same name/);
  });
});

describe("a folder", () => {
  test("keeps a misnamed skill apart from the skill whose name it has", async () => {
    const { client } = await serving({ files: { "a/SKILL.md": CLEAN, "copy/SKILL.md": CLEAN, "copy/x.md": "x" } });
    expect(urisOf(await listed(client))).toEqual(["skill://a/SKILL.md", "skill://copy/a/SKILL.md"]);
    expect(await children(client, "skill://copy")).toEqual(["skill://copy/a"]);
    expect((await client.read("skill://copy/a/x.md")).text).toBe("x");
  });

  test("that is a skill itself may have any name", async () => {
    const { client } = await serving({ directory: folderOf({ "SKILL.md": CLEAN }) });
    expect(urisOf(await listed(client))).toEqual(["skill://a/SKILL.md"]);
  });

  test("serves a template as a file, and a misnamed nested skill where the outer one links to it", async () => {
    const templates = { "a/assets/SKILL.md": skillFile("{{name}}"), "a/templates/x/SKILL.md": skillFile("my-skill") };
    const files = { "a/SKILL.md": CLEAN, "a/setup/SKILL.md": skillFile("a-setup"), ...templates };
    const { client, lines } = await serving({ files, access: () => undefined });
    const [outer, ...others] = await listed(client);
    expect(others).toMatchObject([{ uri: "skill://a/setup/SKILL.md", frontmatter: { name: "setup" } }]);
    expect(outer.resources).toHaveLength(4);
    for (const [path, text] of Object.entries(templates))
      expect((await client.read(`skill://${path}`)).text).toBe(text);
    expect(lines.filter((line) => line.includes("is served as a file"))).toHaveLength(2);
  });

  test("serves the skills in one that is too large, but not its templates", async () => {
    const inner = { "a/b/SKILL.md": skillFile("b"), "a/assets/SKILL.md": skillFile("my-skill") };
    const { client, lines } = await serving({ files: { "a/SKILL.md": CLEAN, ...many(512), ...inner } });
    expect(urisOf(await client.list("resources"))).toEqual(["skill://a/b/SKILL.md"]);
    expect(lines[0]).toMatch(/has 515 files.*left out/);
  });

  test("names the hidden folders that hold skills, which can be given themselves", async () => {
    const directory = folderOf({ ".curated/a/SKILL.md": CLEAN, ".git/HEAD": "" });
    const { message } = await skills({ directory }).catch((error) => error);
    expect(message.split("\n").slice(1)).toEqual([expect.stringContaining(`${join(directory, ".curated")} holds`)]);
    const { client } = await serving({ directory: join(directory, ".curated") });
    expect(urisOf(await listed(client))).toEqual(["skill://a/SKILL.md"]);
  });

  test("gives nothing that is outside it, hidden, or in no skill", async () => {
    const root = folderOf({
      "skills-private/b/SKILL.md": skillFile("b"),
      "skills/shared.md": "shared",
      "skills/a/SKILL.md": CLEAN,
      "skills/a/.env": "secret",
      "skills/a/node_modules/x.js": "",
    });
    const links = {
      "a/file": "../../skills-private/b/SKILL.md",
      "a/chain": "file",
      "a/up": "../..",
      "a/loop": "..",
      "a/self": "self",
      b: "../skills-private/b",
      "a/inside.md": "../shared.md",
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, "skills", path));
    symlinkSync("skills", join(root, "current"));
    const { client, lines } = await serving({ directory: join(root, "current") });

    const served = ["skill://a/SKILL.md", "skill://a/inside.md"];
    expect(urisOf(await client.list("resources"))).toEqual(served);
    expect(await children(client, "skill://a")).toEqual(served);
    expect((await client.read(served[1])).text).toBe("shared");
    for (const path of ["a/file", "a/.env", "a/../shared.md", "shared.md", "b/SKILL.md"])
      await expect(client.read(`skill://${path}`)).rejects.toMatchObject(INVALID);
    expect(lines.filter((line) => line.includes("is left out"))).toHaveLength(6);
  });

  test("can be a skill itself, with an empty directory, and is read once", async () => {
    const folder = join(folderOf({ "a/SKILL.md": CLEAN }), "a");
    mkdirSync(join(folder, "drafts"));
    const { client } = await serving({ directory: pathToFileURL(`${folder}/`) });
    writeFileSync(join(folder, "SKILL.md"), "changed");
    expect((await client.read("skill://a/SKILL.md")).text).toBe(CLEAN);
    expect(await children(client, "skill://a/drafts")).toEqual([]);
  });
});

const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`a/${index}`, ""]));

test.for([
  [{}, "give it a directory, or files"],
  [{ directory: "no-such-folder" }, "there is no folder at"],
  [{ files: { "a/README.md": "" } }, "there is no skill"],
  [{ files: { "a/skill.md": "" } }, "rename it to SKILL.md"],
  [{ files: { "a/../SKILL.md": CLEAN } }, "a path starts at the skill's folder"],
  [{ files: { "a/SKILL.md": CLEAN, "a/SKILL.md/x": "" } }, "another file or folder has this path"],
  [{ files: { "a/SKILL.md": CLEAN, ...many(512) } }, "has 513 files"],
  [{ files: { "a/SKILL.md": CLEAN, "a/big": new Uint8Array(2 ** 24) } }, "so split it"],
  [{ files: FILES, access: () => ({ scope: ["x"] }) }, 'Unrecognized key: "scope"'],
  [{ files: FILES, access: async () => ({}) }, "not a promise"],
])("a mistake in the options says how to mend it (%#)", ([options, message]) =>
  expect(skills(options)).rejects.toThrow(message),
);

test.for([
  ["skills/get", { uri: "skill://refunds/run.ts" }],
  ["skills/get", {}],
  ["skills/list", { cursor: "nonsense" }],
  ["resources/directory/read", { uri: "skill://refunds/SKILL.md" }],
  ["resources/directory/read", { uri: "skill://refunds/" }],
])("%s refuses %j", async ([method, params]) => {
  const { client } = await serving({ files: FILES });
  await expect(client.request(method, params)).rejects.toMatchObject(INVALID);
});

describe("access", () => {
  const cache = { ttlMs: 5000, cacheScope: "public" };
  const only = (name, access) => (skill) => (skill.frontmatter.name === name ? access : undefined);
  const uses = (client, root) => [
    () => client.request("skills/get", { uri: `${root}/SKILL.md` }),
    () => client.request("resources/directory/read", { uri: root }),
    () => client.read(`${root}/SKILL.md`),
  ];

  test("open skills can be cached by anybody", async () => {
    const { client } = await serving({ files: FILES, cache });
    for (const use of uses(client, "skill://refunds")) expect(await use()).toMatchObject(cache);
  });

  test("a hidden skill does not exist, nor does the folder that groups it", async () => {
    const access = only("review", { visible: (ctx) => ctx.header("x-team") === "a" });
    const { server, client } = await serving({ files: FILES, access, cache });
    expect(await listed(client)).toHaveLength(2);
    expect(urisOf(await client.list("resources")).join()).not.toContain("review");
    for (const use of [...uses(client, "skill://team%20a/review"), () => children(client, "skill://team%20a")])
      await expect(use()).rejects.toMatchObject(INVALID);

    const member = testClient(server, { headers: { "x-team": "a" } });
    expect(await member.request("skills/list")).toMatchObject({ skills: { length: 3 }, cacheScope: "private" });
    expect(await children(member, "skill://team%20a")).toEqual(["skill://team%20a/review"]);
  });

  test("a nested skill's scopes guard the skill that lists its files", async () => {
    const auth = { resource: "https://example.com/mcp", verify: () => undefined };
    const { server } = await serving(
      { files: FILES, scopes: ["read"], access: only("disputes", { scopes: ["legal"] }) },
      { auth },
    );
    const [reader, lawyer] = [["read"], ["read", "legal"]].map((scopes) =>
      testClient(server, { auth: { subject: "u", scopes } }),
    );
    expect(await listed(reader)).toHaveLength(3);
    for (const root of ["skill://refunds", "skill://refunds/disputes"]) {
      for (const use of uses(reader, root)) await expect(use()).rejects.toMatchObject({ status: 403 });
      for (const use of uses(lawyer, root)) await expect(use()).resolves.toMatchObject({ cacheScope: "private" });
    }
  });

  test("a fault in a skill does not open what its rules would guard", async () => {
    const files = {
      "a/SKILL.md": CLEAN,
      "a/legal/SKILL.md": "---\n",
      "a/legal/secret.md": "",
      "hr/SKILL.md": "---\n",
      "hr/pay/SKILL.md": skillFile("pay"),
      "billing/SKILL.md": skillFile("invoices"),
    };
    const access = ({ uri }) => ({ visible: () => !uri.startsWith("skill://billing/") });
    const { client } = await serving({ files, access });
    expect(urisOf(await client.list("resources"))).toEqual(["skill://a/SKILL.md"]);
  });

  test.for([async () => false, () => JSON.parse("")])("a visible that fails shows nothing (%#)", async (visible) => {
    const errors = [];
    const { server } = await serving({ files: FILES, visible }, { onError: (error) => errors.push(error) });
    expect(await listed(testClient(server))).toEqual([]);
    expect(errors).not.toEqual([]);
  });
});
