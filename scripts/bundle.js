// Usage: node bundle.js PACKAGE FOLDER
// Bundles a package's modules into the folder, since loading them one by one would take most of a server's start.
// The part of TypeBox that is used becomes a chunk of its own: the library is 1,400 files to install, and hundreds to
// load during a call.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { build } from "rolldown";
import { entriesOf, manifestOfPackage, ROOT } from "./packages.js";

const name = process.argv[2];
const dir = resolve(process.argv[3]);
// A module that the manifest's `imports` chooses by runtime stays a file of its own.
const conditional = Object.values(manifestOfPackage(name).imports ?? {}).flatMap(Object.values);
const entries = [...entriesOf(name).map(({ file }) => file), ...conditional].map((file) => basename(file, ".js"));

const typeboxEntry = createRequire(join(ROOT, "packages/schema/package.json")).resolve("typebox/schema");
const typeboxFolder = join(typeboxEntry, "../../..");
const licence = readFileSync(join(typeboxFolder, "license"), "utf8").trim();
const isTypeBox = (chunk) => !chunk.isEntry && chunk.moduleIds.some((id) => id.startsWith(typeboxFolder));
// TypeBox is given only linked schemas, which have no references or ids, and never `uniqueItems`. The modules for those
// are replaced, since they would take up a Worker's bundle for nothing.
const UNUSED_MODULES = {
  [join(typeboxEntry, "../resolve/index.mjs")]:
    `const refuse = () => { throw new Error("A reference was not linked"); };
    export { refuse as Ref, refuse as DynamicRef, refuse as RecursiveRef };`,
  [join(typeboxEntry, "../engine/_stack.mjs")]: `export const Stack = (context, schema) => ({ context, schema });
    export const NextStack = (stack) => stack;`,
  [join(typeboxEntry, "../../system/hashing/hash.mjs")]:
    `export const Hash = () => { throw new Error("uniqueItems was not translated"); };`,
};
// Every server imports several of core's entries, so all but `shaping`, which few load, share one chunk.
const isShared = (id) =>
  name === "core" && !/[\\/]src[\\/](shaping[\\/]|(index|adapter|toolkit|shaping)\.ts$)/.test(id);
// This line tells Bun that a file needs no transpiling. Bun then reads it as Latin-1, so the output must be ASCII.
// TypeBox's chunk goes without it, since Bun would ask for the map that is removed below.
const BUN_PRAGMA = "// @bun";

const { output } = await build({
  input: Object.fromEntries(entries.map((entry) => [entry, join(ROOT, "packages", name, "src", `${entry}.ts`)])),
  external: (id) => /^(node:|[#@a-z][^:]*$)/.test(id) && id !== "typebox/schema",
  platform: "neutral",
  plugins: [{ name: "unused-modules", load: (id) => UNUSED_MODULES[id] }],
  output: {
    dir,
    codeSplitting: { groups: [{ name: "shared", test: isShared }] },
    chunkFileNames: (chunk) => (isTypeBox(chunk) ? "typebox.js" : "[name].js"),
    postBanner: (chunk) => (isTypeBox(chunk) ? `/*!\n${licence}\n*/` : BUN_PRAGMA),
    charset: "ascii",
    // Annotations let an application's bundler leave out what is not used.
    comments: { annotation: true, jsdoc: false, legal: false },
    minifyInternalExports: false,
    sourcemap: true,
    sourcemapExcludeSources: true,
  },
});

// The map of TypeBox's chunk would name sources that are not shipped.
if (output.some(({ fileName }) => fileName === "typebox.js")) {
  const chunk = join(dir, "typebox.js");
  writeFileSync(
    chunk,
    readFileSync(chunk, "utf8").replace(/^\/\/(# sourceMappingURL=|#region |#endregion).*\n?/gm, ""),
  );
  rmSync(`${chunk}.map`);
}

// Bun reads the map of a file that has its pragma, and prints a warning unless `sourcesContent` has an item for each source.
for (const file of readdirSync(dir).filter((each) => each.endsWith(".js.map"))) {
  const map = JSON.parse(readFileSync(join(dir, file), "utf8"));
  writeFileSync(join(dir, file), JSON.stringify({ ...map, sourcesContent: map.sources.map(() => null) }));
}
