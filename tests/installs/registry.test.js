import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { binaryOf, requirePrograms } from "@tripod-mcp/harness";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { entriesOf, manifestOf, PACKAGES, ROOT, SCOPE } from "../../scripts/packages.js";
import { INSTALL_TIMEOUT_MS, run } from "./support/commands.js";
import {
  ENTRIES_OF_ANY_RUNTIME,
  expectEveryCommand,
  expectEveryEntry,
  expectToCompile,
  expectToServe,
  expectToServeOnWorkerd,
  expectToServeWithRedis,
  hasRedis,
} from "./support/consumer.js";
import { commitWorkingTree, mappedSources, scratchFolders } from "./support/folders.js";
import { startRegistry } from "./support/registry.js";
import { expectPlainInstall, expectSmallerThanOfficial } from "./support/weight.js";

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
    const tarball = new Uint8Array(readFileSync(registry.tarballOf(name, version)));
    const { messages } = await publint({ pack: { tarball: tarball.buffer }, strict: true });
    expect(messages).toEqual([]);
    if (entriesOf(name).length === 0) return;
    const { types, problems } = await checkPackage(createPackageFromTarballData(tarball));
    expect(types).toEqual({ kind: "included" });
    // The packages are ESM only.
    const forEsm = ({ resolutionKind, resolutionOption }) =>
      !["node10", "node16-cjs"].includes(resolutionKind ?? resolutionOption);
    expect(problems.filter(forEsm)).toEqual([]);
  });

  test("installs with bun, and serves on Bun", async () => {
    await expectToServe(await install("bun", [binaryOf("bun"), "add", "@tripod-mcp/bun", "zod"]), "bun");
  });

  test("installs with deno, and serves on Deno", async () => {
    // Deno refuses a package that is under a day old.
    const minimumDependencyAge = {
      age: "P1D",
      exclude: ["core", "schema", "deno"].map((name) => `npm:${SCOPE}${name}`),
    };
    const command = [binaryOf("deno"), "add", "npm:@tripod-mcp/deno", "npm:zod"];
    await expectToServe(await install("deno", command, { "deno.json": { minimumDependencyAge } }), "deno");
  });

  // The next two groups share one project, which grows.
  let project;

  describe("installed with npm for a plain server", () => {
    beforeAll(async () => {
      project = await install("npm", ["npm", "install", "@tripod-mcp/node", "zod"]);
    }, INSTALL_TIMEOUT_MS);

    test("brings only what core depends on", () =>
      expectPlainInstall(project, ["@tripod-mcp/core", "@tripod-mcp/schema", "@tripod-mcp/node"]));

    test("is smaller than the official SDK", () => expectSmallerThanOfficial(project));

    test("carries the licence of the library that is bundled", () => {
      const licence = readFileSync(join(ROOT, "packages/schema/node_modules/typebox/license"), "utf8").trim();
      const chunk = readFileSync(join(project.folder, "node_modules/@tripod-mcp/schema/dist/typebox.js"), "utf8");
      expect(chunk).toContain(licence);
    });

    test("serves on Node", () => expectToServe(project, "node"));
  });

  describe("with every package installed", () => {
    beforeAll(async () => {
      const command = ["npm", "install", ...PACKAGES.map((name) => SCOPE + name), "zod", "@types/node@20"];
      if (project) await run(command, { cwd: project.folder, env: project.env });
      else project = await install("npm", command);
    }, INSTALL_TIMEOUT_MS);

    test("every entry loads", () => expectEveryEntry(project));

    test("every command runs", () => expectEveryCommand(project));

    test("serves on workerd", () => expectToServeOnWorkerd(project));

    test.each(PACKAGES)("%s has its README, licence and changelog, and the sources of its maps", (name) => {
      const folder = join(project.folder, "node_modules/@tripod-mcp", name);
      expect(readdirSync(folder)).toEqual(expect.arrayContaining(["README.md", "CHANGELOG.md"]));
      expect(readFileSync(join(folder, "LICENSE"), "utf8")).toBe(readFileSync(join(ROOT, "LICENSE"), "utf8"));
      const sources = mappedSources(join(folder, "dist"));
      expect(sources).not.toEqual([]);
      expect(sources.filter((source) => !existsSync(source))).toEqual([]);
    });

    test.skipIf(!hasRedis)("serves with Redis", () => expectToServeWithRedis(project));

    test.each([
      ["node", { lib: ["es2023"], types: ["node"] }],
      ["bun", { lib: ["es2023", "dom"], types: [], module: "preserve" }],
      ["deno", { lib: ["es2023", "dom"], types: [] }],
    ])("a strict tsc sees the types of %s, with no optional peer", async (adapter, options) => {
      // The official client, which the gateway uses, brings it.
      rmSync(join(project.folder, "node_modules/@opentelemetry"), { recursive: true, force: true });
      await expectToCompile(
        project,
        adapter,
        ["types.ts", "redis-types.ts"],
        options,
        adapter === "node" ? ENTRIES_OF_ANY_RUNTIME : [],
      );
    });
  });
});
