import { type Naming, parseFrontmatter } from "./frontmatter.ts";
import type { Frontmatter, SourceFile } from "./types.ts";

export interface SkillFile {
  /** This is what to serve. Hosts look for "---" at the very start, and not all of them know CRLF. */
  readonly text: string;
  readonly frontmatter: Frontmatter;
  readonly warnings: readonly string[];
}

/** Reads a SKILL.md. It throws an error that names the file and the line if the file cannot be served. */
export function readSkillFile(file: SourceFile, naming: Naming): SkillFile {
  const bytes = file.read();
  const saved = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const at = (index: number): string => `${file.label}:${saved.slice(0, index).split("\n").length}`;
  if (losslessText(bytes) === undefined)
    throw new SyntaxError(
      `${at(saved.search(/[\0\uFFFD]/))}: this is not UTF-8 text, or holds a NUL. Save the file as plain UTF-8`,
    );

  const opening = /^\s*---[ \t]*\n/.exec(saved)?.[0];
  if (opening === undefined)
    throw new SyntaxError(`${at(0)}: start the file with a "---" line, then name and description, then "---" again`);
  const rest = saved.slice(opening.length);
  const end = rest.search(/(?<=^|\n)---[ \t]*(\n|$)/);
  if (end < 0) throw new SyntaxError(`${at(opening.length - 1)}: the frontmatter has no closing "---" line`);

  const { yaml, ...parsed } = parseFrontmatter(rest.slice(0, end), naming, (index) => at(opening.length + index));
  return { text: `---\n${yaml}${rest.slice(end)}`, ...parsed };
}

/** Decodes UTF-8 that encodes back to exactly these bytes. It returns undefined for binary data. */
export function losslessText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
