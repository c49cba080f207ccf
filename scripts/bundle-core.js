// Bundles core's modules into the folder that is named, since loading them one by one took most of a server's start.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const source = (name) => fileURLToPath(new URL(`../packages/core/src/${name}.ts`, import.meta.url));

await build({
  input: { index: source("index"), adapter: source("adapter") },
  external: /^[@a-z][^:]*$/,
  platform: "neutral",
  output: {
    dir: resolve(process.argv[2]),
    chunkFileNames: "shared.js",
    comments: false,
    minifyInternalExports: false,
    sourcemap: true,
    sourcemapExcludeSources: true,
  },
});
