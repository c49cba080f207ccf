import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { binaryOf, requirePrograms } from "@tripod-mcp/harness";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { INSTALL_TIMEOUT_MS, ROOT, run } from "./support/commands.js";
import { expectToCompile, expectToServe, expectToServeWithRedis, hasRedis } from "./support/consumer.js";
import { commitWorkingTree, manifestOf, mappedSources, PACKAGES, scratchFolders } from "./support/folders.js";
import { startRegistry } from "./support/registry.js";

const NOTE = "Rehearse a release.";
const newFolder = scratchFolders();

describe.skipIf(!requirePrograms({ "install git": ["git"] }))("a release", { timeout: INSTALL_TIMEOUT_MS }, () => {
  let registry;
  let copy;
  let version;
  let usersRegistry;

  beforeAll(async () => {
    copy = newFolder("copy");
    [registry, usersRegistry] = await Promise.all([
      startRegistry(newFolder("registry")),
      run(["npm", "config", "get", "registry"], { cwd: ROOT }),
      commitWorkingTree(copy),
    ]);
    // With one of its own, the test has something to release whether or not any changeset is pending.
    writeFileSync(join(copy, ".changeset/rehearsal.md"), `---\n"@tripod-mcp/core": patch\n---\n\n${NOTE}\n`);
    writeFileSync(join(copy, ".npmrc"), registry.npmrc);
    // All that pnpm needs of an install, to turn `workspace:^` into a version.
    for (const name of PACKAGES) {
      mkdirSync(join(copy, "packages", name, "node_modules"));
      symlinkSync(join(copy, "packages"), join(copy, "packages", name, "node_modules/@tripod-mcp"));
    }
    // The environment outranks every .npmrc, so that no setting of the user's can send this to a real registry.
    const env = { npm_config_registry: registry.url, "npm_config_@tripod-mcp:registry": registry.url };
    await run(["npm", "run", "release:version"], { cwd: copy });
    await run(["changeset", "publish"], { cwd: copy, env: { ...env, npm_config_cache: newFolder("publish-cache") } });
    version = manifestOf(copy, "packages/core").version;
  }, INSTALL_TIMEOUT_MS);

  afterAll(() => registry?.stop());

  /** Runs an install in an empty project. Its caches are its own, since each run publishes the same version anew. */
  async function install(name, command, files = { "package.json": { type: "module" } }) {
    const folder = newFolder(name);
    const cache = newFolder(`${name}-cache`);
    const env = { npm_config_cache: cache, BUN_INSTALL_CACHE_DIR: cache, DENO_DIR: cache };
    writeFileSync(join(folder, ".npmrc"), `registry=${usersRegistry.trim()}\n${registry.npmrc}`);
    for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), JSON.stringify(content));
    await run(command, { cwd: folder, env });
    return { folder, env, prefix: "@tripod-mcp" };
  }

  test("gives every package and the root one new version, and leaves them formatted", async () => {
    expect(version).not.toBe(manifestOf(ROOT, "packages/core").version);
    const folders = [".", ...PACKAGES.map((name) => `packages/${name}`)];
    expect(folders.map((folder) => manifestOf(copy, folder).version)).toEqual(folders.map(() => version));
    const changed = await run(
      ["git", "ls-files", "--modified", "--others", "--exclude-standard", "*package.json", "*CHANGELOG.md"],
      { cwd: copy },
    );
    await run(["biome", "ci", ...changed.trim().split("\n")], { cwd: copy });
  });

  test("writes the changelogs", () => {
    const changelogOf = (name) => readFileSync(join(copy, "packages", name, "CHANGELOG.md"), "utf8");
    for (const name of PACKAGES) expect(changelogOf(name)).toContain(`## ${version}\n`);
    expect(changelogOf("core")).toContain(NOTE);
  });

  test.each(PACKAGES)("of %s passes publint and Are The Types Wrong", async (name) => {
    const tarball = registry.tarballOf(name, version);
    const [publint] = await Promise.all([
      run(["publint", "run", tarball, "--strict"]),
      run(["attw", tarball, "--profile", "esm-only", "--no-definitely-typed"]),
    ]);
    expect(publint).toContain("All good");
  });

  test("installs with npm, brings only what core depends on, and serves on Node", async () => {
    const project = await install("npm", ["npm", "install", "@tripod-mcp/node", "zod"]);
    const installed = JSON.parse(await run(["npm", "query", ":root *"], { cwd: project.folder }));
    const expected = [
      "@tripod-mcp/core",
      "@tripod-mcp/node",
      ...Object.keys(manifestOf(copy, "packages/core").dependencies),
    ];
    expect(installed.map(({ name }) => name).sort()).toEqual(expected.sort());
    await expectToServe(project, "node");
  });

  test("installs with bun, and serves on Bun", async () => {
    await expectToServe(await install("bun", [binaryOf("bun"), "add", "@tripod-mcp/bun", "zod"]), "bun");
  });

  test("installs with deno, and serves on Deno", async () => {
    // Deno refuses a package that is under a day old.
    const minimumDependencyAge = { age: "P1D", exclude: ["npm:@tripod-mcp/core", "npm:@tripod-mcp/deno"] };
    const command = [binaryOf("deno"), "add", "npm:@tripod-mcp/deno", "npm:zod"];
    await expectToServe(await install("deno", command, { "deno.json": { minimumDependencyAge } }), "deno");
  });

  describe("with every package installed", () => {
    let project;

    beforeAll(async () => {
      const names = PACKAGES.map((name) => `@tripod-mcp/${name}`);
      project = await install("all", ["npm", "install", ...names, "zod", "@types/node@20"]);
    }, INSTALL_TIMEOUT_MS);

    test.each(PACKAGES)("%s has its README, licence and changelog, and the sources of its maps", (name) => {
      const folder = join(project.folder, "node_modules/@tripod-mcp", name);
      expect(readdirSync(folder)).toEqual(expect.arrayContaining(["README.md", "CHANGELOG.md"]));
      expect(readFileSync(join(folder, "LICENSE"), "utf8")).toBe(readFileSync(join(ROOT, "LICENSE"), "utf8"));
      const sources = mappedSources(folder);
      expect(sources).toContain(join(folder, "src/index.ts"));
      expect(sources.filter((source) => !existsSync(source))).toEqual([]);
    });

    test.skipIf(!hasRedis)("serves with Redis", () => expectToServeWithRedis(project));

    test.each([
      ["node", { lib: ["es2023"], types: ["node"] }],
      ["bun", { lib: ["es2023", "dom"], types: [], module: "preserve" }],
      ["deno", { lib: ["es2023", "dom"], types: [] }],
    ])("a strict tsc sees the types of %s, with no optional peer", async (adapter, options) => {
      expect(existsSync(join(project.folder, "node_modules/@opentelemetry"))).toBe(false);
      await expectToCompile(project, adapter, ["types.ts", "redis-types.ts"], options);
    });
  });
});
