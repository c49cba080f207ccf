// Changesets leaves the root alone, but an install from git reports the root's version.
import { readFileSync, writeFileSync } from "node:fs";

const root = new URL("../package.json", import.meta.url);
const core = new URL("../packages/core/package.json", import.meta.url);
const read = (file) => JSON.parse(readFileSync(file, "utf8"));

writeFileSync(root, `${JSON.stringify({ ...read(root), version: read(core).version }, null, 2)}\n`);
