import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Invocation } from "../commands.ts";
import { EXIT, Failure } from "../failure.ts";
import { RUNTIMES, refuseExtra, runtimeNamed } from "../flags.ts";
import { ask, paint, printJson, quoted } from "../terminal.ts";
import { supply } from "./supply.ts";
import { projectFiles } from "./template.ts";

const HARMLESS = [".git", ".DS_Store"];

export async function run({ flags, words, rest }: Invocation): Promise<number> {
  refuseExtra([...words.slice(1), ...rest]);
  const given = words[0] ?? (await askFor("Folder", "my-server")).replace(/^~(?=\/)/, homedir);
  const folder = resolve(given);
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found && (!found.isDirectory() || readdirSync(folder).some((name) => !HARMLESS.includes(name))))
    throw new Failure(`${given} is not an empty folder. Name one that is, or a new one`);
  const runtime = runtimeNamed(flags.runtime ?? (await askFor(`Runtime (${RUNTIMES.join(", ")})`, "node")));

  const name = nameFrom(basename(folder));
  const hasView = flags.view === true;
  const supplied = supply(runtime, hasView);
  const files = { ...projectFiles(name, runtime, supplied, hasView), ...supplied.files };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { flag: "wx" });
  }

  const steps = [`cd ${quoted(given)}`, "npm install", "npm test", "npm run dev"];
  if (flags.json) printJson({ folder, name, runtime, files: Object.keys(files) });
  else console.log([`Made ${paint("bold", name)} for ${runtime}. Next:\n`, ...steps].join("\n  "));
  return EXIT.ok;
}

/** Asks at the terminal. A script has no terminal, and gets the default. */
async function askFor(what: string, fallback: string): Promise<string> {
  if (!process.stdin.isTTY) return fallback;
  const answer = await ask(`${what} [${fallback}]: `);
  if (answer === undefined) throw new Failure("Nothing was made", EXIT.interrupted);
  return answer.trim() || fallback;
}

/** Makes a project name that both npm and wrangler accept. */
function nameFrom(folder: string): string {
  const plain = folder.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[a-z0-9]+/g)?.join("-") ?? "server";
}
