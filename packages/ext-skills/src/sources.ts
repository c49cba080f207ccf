import type { Dirent } from "node:fs";
import type { SkillsOptions } from "./options.ts";
import { type Folder, SKILL_FILE, type SourceFile, type Warn } from "./types.ts";

/**
 * Files that editors, systems and package managers leave in a folder are skipped. Hidden files often hold secrets, too.
 */
const LEFT_OUT = /^(\..*|node_modules|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini|.*~)$/s;
const MAX_ENTRIES = 100_000;
/** Published folders keep skills as deep as `.claude/skills/team/refunds`. */
const HIDDEN_SKILL_DEPTH = 3;

/** Lists a folder on disk, and gives its name. Links are followed only as far as they stay inside it. */
export function folderAt(directory: string | URL, warn: Warn): { name: string; folder: Folder } {
  // Node's modules are not imported, so that the package bundles for hosts that have no file system.
  const fs = process.getBuiltinModule("node:fs");
  const { basename, join, resolve, sep } = process.getBuiltinModule("node:path");
  const given = directory instanceof URL ? process.getBuiltinModule("node:url").fileURLToPath(directory) : directory;
  if (!fs.statSync(given, { throwIfNoEntry: false })?.isDirectory())
    throw new TypeError(`skills: there is no folder at ${resolve(given)}. Mend directory, or give files`);
  const root = fs.realpathSync(given);
  let entries = 0;

  const entriesOf = (label: string, real: string): Dirent[] => {
    try {
      return fs.readdirSync(real, { withFileTypes: true });
    } catch (error) {
      warn(`${unreadable(label, error).message}. The folder is left out`);
      return [];
    }
  };

  const holdsSkill = (path: string, depth: number): boolean =>
    fs.existsSync(join(path, SKILL_FILE)) ||
    (depth > 0 &&
      entriesOf(path, path).some((each) => each.isDirectory() && holdsSkill(join(path, each.name), depth - 1)));

  const fileAt = (label: string, real: string, size: number): SourceFile => ({
    label,
    size,
    read() {
      try {
        return fs.readFileSync(real);
      } catch (error) {
        throw unreadable(label, error);
      }
    },
  });

  const list = (label: string, real: string, ancestors: readonly string[]): Folder => {
    const folder: Folder = new Map();
    for (const entry of entriesOf(label, real)) {
      const { name } = entry;
      const path = join(label, name);
      if (LEFT_OUT.test(name)) {
        if (name.startsWith(".") && entry.isDirectory() && holdsSkill(path, HIDDEN_SKILL_DEPTH))
          warn(`${path} holds skills, but is left out since it is hidden. To serve them, give it as directory`);
        continue;
      }
      if (++entries > MAX_ENTRIES)
        throw new RangeError(`skills: ${given} holds over ${MAX_ENTRIES} entries. Give the skills' own folder`);
      const target = fs.existsSync(join(real, name)) ? fs.realpathSync(join(real, name)) : undefined;
      if (target === undefined) warn(`${path} is left out: it is a link that leads nowhere`);
      else if (ancestors.includes(target)) warn(`${path} is left out: it is a link to a folder that holds it`);
      else if (!target.startsWith(join(root, sep)))
        warn(`${path} is left out: it is a link that leads outside ${given}. Copy what it leads to`);
      else {
        const stats = fs.statSync(target);
        if (stats.isDirectory()) folder.set(name, list(path, target, [...ancestors, target]));
        else if (stats.isFile()) folder.set(name, fileAt(path, target, stats.size));
      }
    }
    return folder;
  };

  return { name: basename(resolve(given)), folder: list(given, root, [root]) };
}

function unreadable(label: string, cause: unknown): Error {
  return new Error(`${label}: it cannot be read (${(cause as NodeJS.ErrnoException).code})`, { cause });
}

/** Adds files from memory to a folder. */
export function addFiles(top: Folder, files: NonNullable<SkillsOptions["files"]>): void {
  for (const [path, contents] of Object.entries(files)) {
    const label = `files[${JSON.stringify(path)}]`;
    const names = path.replace(/^\.[/\\]/, "").split(/[/\\]/);
    if (names.length < 2 || names.some((name) => /^\.{0,2}$/.test(name)))
      throw new TypeError(`${label}: a path starts at the skill's folder and has no "..", as in "refunds/SKILL.md"`);
    const clash = (): Error => new TypeError(`${label}: another file or folder has this path. Remove one`);
    const fileName = names.pop() as string;
    let folder = top;
    for (const name of names) {
      const inner = folder.get(name) ?? new Map();
      if (!(inner instanceof Map)) throw clash();
      folder.set(name, inner);
      folder = inner;
    }
    if (folder.has(fileName)) throw clash();
    // Bytes are copied, so that a later change to them cannot make their digest wrong.
    const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : new Uint8Array(contents).slice();
    folder.set(fileName, { label, size: bytes.length, read: () => bytes });
  }
}
