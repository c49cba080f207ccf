import { isAlias, isNode, isScalar, parseDocument, visit } from "yaml";
import * as z from "zod";
import type { Frontmatter, SourceFile, Warn } from "./types.ts";

/**
 * This matches control characters, and no-break spaces where YAML needs a plain one: before a key or after its colon.
 */
const UNSEEN = /[^\P{Cc}\t\n]|\u00A0(?<=^ *(?:[\w-]+:)?.)/mu;

const textOf = (maxLength: number): z.ZodString =>
  z
    .string({ error: ({ input }) => (input == null ? "is missing" : "must be text. Put it in quotes") })
    .regex(/\S/, "is empty")
    .refine((text) => [...text].length <= maxLength, `is longer than ${maxLength} characters`);

const requiredShape = z.object(
  {
    name: textOf(64).regex(
      /^[a-z\d]+(-[a-z\d]+)*$/,
      "must be lowercase letters and digits, with single hyphens between",
    ),
    description: textOf(1024),
    compatibility: textOf(500).optional(),
  },
  'must hold fields, such as "name: refunds"',
);

/** These rules only give warnings, since many published skills break them and hosts load those all the same. */
const advisedShape = z.object({
  license: z.string("should be text").optional(),
  "allowed-tools": z.string("should be text, with spaces between the tools").optional(),
  metadata: z
    .record(z.string().regex(/^(?!io\.modelcontextprotocol\/)/), z.string("should be text. Put it in quotes"), {
      error: ({ code }) => (code === "invalid_key" ? "has a prefix that MCP reserves" : "should hold fields"),
    })
    .optional(),
});

/** Reads a SKILL.md. `text` is what to serve: hosts look for "---" at the very start, and not all of them know CRLF. */
export function readSkillFile(
  file: SourceFile,
  folderName: string,
  warn: Warn,
): { text: string; frontmatter: Frontmatter } {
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

  const frontmatter = parseFrontmatter(rest.slice(0, end), folderName, (index) => at(opening.length + index), warn);
  return { text: `---\n${rest}`, frontmatter };
}

/** `at` names the file and the line of an index into `yaml`. */
function parseFrontmatter(yaml: string, folderName: string, at: (index: number) => string, warn: Warn): Frontmatter {
  const unseen = UNSEEN.exec(yaml);
  if (unseen) {
    const code = (unseen[0].codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
    throw new SyntaxError(
      `${at(unseen.index)}: there is an invisible character, U+${code}. Remove it, or type a plain space`,
    );
  }
  const document = parseDocument(yaml, { prettyErrors: false, stringKeys: true });
  const [error] = document.errors;
  if (error) {
    const advice = error.code === "BLOCK_AS_IMPLICIT_KEY" ? '. Put text that holds ": " in quotes' : "";
    throw new SyntaxError(`${at(error.pos[0])}: ${error.message}${advice}`);
  }
  // A host parses the file itself, and refuses the skill unless it gets the same JSON.
  visit(document, {
    Node(_key, node) {
      const fault = (message: string): Error => new SyntaxError(`${at(node.range?.[0] ?? 0)}: ${message}`);
      if (isAlias(node) || node.anchor || node.tag)
        throw fault("hosts do not read YAML's anchors, aliases or tags. Write the value out, in quotes if it is text");
      if (isScalar(node) && typeof node.value === "number" && !(Math.abs(node.value) <= Number.MAX_SAFE_INTEGER))
        throw fault("JSON cannot hold this number. Put it in quotes");
    },
  });

  const describe = ({ path, message }: { path: PropertyKey[]; message: string }): string => {
    const node = document.getIn(path, true);
    return `${at(isNode(node) ? (node.range?.[0] ?? 0) : -1)}: ${path.join(".") || "the frontmatter"} ${message}`;
  };
  const frontmatter: Frontmatter = document.toJS();
  const [issue] = requiredShape.safeParse(frontmatter).error?.issues ?? [];
  if (issue) throw new SyntaxError(describe(issue));
  if (frontmatter.name !== folderName) {
    const message = `is "${frontmatter.name}", but its folder is ${JSON.stringify(folderName)}. Make them the same`;
    throw new SyntaxError(describe({ path: ["name"], message }));
  }
  for (const advice of advisedShape.safeParse(frontmatter).error?.issues ?? []) warn(describe(advice));
  return frontmatter;
}

/** Decodes UTF-8 that encodes back to exactly these bytes. It returns undefined for binary data. */
export function losslessText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
