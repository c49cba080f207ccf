import { type Document, isAlias, isMap, isNode, isScalar, parseDocument, visit } from "yaml";
import * as z from "zod";
import type { Frontmatter } from "./types.ts";

/** Gives the file and the line of an index into the YAML. */
type Locate = (index: number) => string;
/** Changes a field in what is served, or removes it if `value` is undefined, and records why. */
type Mend = (field: string, value: string | undefined, reason: string) => void;

export interface ParsedFrontmatter {
  readonly frontmatter: Frontmatter;
  /** This is the YAML to serve. It is the author's own text, unless something was mended. */
  readonly yaml: string;
  readonly warnings: readonly string[];
}

/** This matches control characters, and no-break spaces where YAML needs a plain one: before a key or after its colon. */
const UNSEEN = /[^\P{Cc}\t\n]|\u00A0(?<=^ *(?:[\w-]+:)?.)/mu;
/** This matches a top-level field whose value starts on the key's line, with the indented lines that continue it. */
const INLINE_FIELD = /^([\w-]+): +([^\s|>#].*(?:\n+ +\S.*)*)/gm;
const INDENTED_FIELD = /\n +[a-z][\w-]*:(\s|$)/;
/** YAML reads a bare glob, such as `*.ts`, as an alias. */
const GLOB_FIELD = /^[\w-]+: +\*[.*/]/m;
const PLACEHOLDER = /[[{<$%]/;
const NAME = /^(?=.{1,64}$)[a-z\d]+(-[a-z\d]+)*$/;
const NAME_RULE = "must be lowercase letters and digits, with single hyphens between, and at most 64 characters";
const MAX_LENGTHS = { description: 1024, compatibility: 500 };
/** The parser's time grows faster than its input, and real frontmatter is a small fraction of this. */
const MAX_YAML_LENGTH = 65_536;

const text = z
  .string({ error: ({ input }) => (input == null ? "is missing" : "must be text. Put it in quotes") })
  .regex(/\S/, "is empty");

const requiredShape = z.object(
  { name: text.regex(NAME, NAME_RULE), description: text },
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

/** This says which folder a SKILL.md is in, and what becomes of a name that is not the folder's. */
export interface Naming {
  readonly folderName: string;
  readonly otherName: "keep" | "replace" | "refuse";
}

/**
 * Parses frontmatter, and throws a SyntaxError if its meaning is not plain. A fault whose meaning is plain is mended in
 * the YAML too, since a host parses the file itself and refuses the skill unless it gets the same JSON.
 */
export function parseFrontmatter(written: string, naming: Naming, atWritten: Locate): ParsedFrontmatter {
  checkText(written, atWritten);
  const warnings: string[] = [];
  let yaml = written;
  let document = parse(yaml);
  if (document.errors.length > 0 || GLOB_FIELD.test(written)) {
    yaml = quoteBareText(written, (field, index) =>
      warnings.push(`${atWritten(index)}: ${field} is not valid YAML, so it is served as text. Put it in quotes`),
    );
    document = parse(yaml);
  }
  const at: Locate = (index) => atWritten(startOfSameLine(yaml, index, written));
  checkPortable(document, at);

  const describe = ({ path, message }: { path: PropertyKey[]; message: string }): string => {
    const node = document.getIn(path, true);
    const place = isNode(node) ? at(node.range?.[0] ?? 0) : atWritten(-1);
    return `${place}: ${path.join(".") || "the frontmatter"} ${message}`;
  };
  const mend: Mend = (field, value, message) => {
    warnings.push(describe({ path: [field], message }));
    if (value === undefined) document.delete(field);
    else document.set(field, value);
  };
  if (isMap(document.contents)) {
    const fields = document.toJS();
    if (naming.otherName !== "refuse") mendName(fields.name, naming, mend);
    mendLength("description", fields.description, mend);
    mendCompatibility(fields.compatibility, mend);
  }

  const frontmatter: Frontmatter = document.toJS();
  const [issue] = requiredShape.safeParse(frontmatter).error?.issues ?? [];
  if (issue) throw new SyntaxError(describe(issue));
  if (frontmatter.name !== naming.folderName && naming.otherName !== "keep") {
    const message = `is "${frontmatter.name}", but its folder is ${JSON.stringify(naming.folderName)}. Make them the same`;
    throw new SyntaxError(describe({ path: ["name"], message }));
  }
  const isMended = warnings.length > 0;
  warnings.push(...(advisedShape.safeParse(frontmatter).error?.issues ?? []).map(describe));
  return { frontmatter, yaml: isMended ? document.toString({ lineWidth: 0 }) : written, warnings };
}

function parse(yaml: string): Document {
  return parseDocument(yaml, { prettyErrors: false, stringKeys: true });
}

function checkText(yaml: string, at: Locate): void {
  if (yaml.length > MAX_YAML_LENGTH)
    throw new SyntaxError(`${at(-1)}: the frontmatter is longer than ${MAX_YAML_LENGTH} characters`);
  const unseen = UNSEEN.exec(yaml);
  if (!unseen) return;
  const code = (unseen[0].codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
  const advice = "Remove it, or type a plain space";
  throw new SyntaxError(`${at(unseen.index)}: there is an invisible character, U+${code}. ${advice}`);
}

/** Refuses YAML that is invalid, or that a host's parser might turn into other JSON. */
function checkPortable(document: Document, at: Locate): void {
  const [error] = document.errors;
  if (error) {
    const advice = error.code === "BLOCK_AS_IMPLICIT_KEY" ? '. Put text that holds ": " in quotes' : "";
    throw new SyntaxError(`${at(error.pos[0])}: ${error.message}${advice}`);
  }
  visit(document, {
    Node(_key, node) {
      const fault = (message: string): Error => new SyntaxError(`${at(node.range?.[0] ?? 0)}: ${message}`);
      if (isAlias(node) || node.anchor || node.tag)
        throw fault("hosts do not read YAML's anchors, aliases or tags. Write the value out, in quotes if it is text");
      if (isScalar(node) && typeof node.value === "number" && !(Math.abs(node.value) <= Number.MAX_SAFE_INTEGER))
        throw fault("JSON cannot hold this number. Put it in quotes");
    },
  });
}

/** Quotes each value that was typed as prose and is not YAML, such as "Use when: asked". Fields keep their lines. */
function quoteBareText(yaml: string, onQuoted: (field: string, index: number) => void): string {
  return yaml.replace(INLINE_FIELD, (whole: string, field: string, value: string, index: number) => {
    // An indented line that looks like a field may be one, so it is not folded into the text.
    if (INDENTED_FIELD.test(value) || (parse(whole).errors.length === 0 && !GLOB_FIELD.test(whole))) return whole;
    onQuoted(field, index);
    const lines = value.split("\n").map((line) => line.trim());
    return `${field}: ${JSON.stringify(lines.filter(Boolean).join(" "))}${"\n".repeat(lines.length - 1)}`;
  });
}

/** Finds the line of `index` in `text`, and gives the index at which that line starts in `other`. */
function startOfSameLine(text: string, index: number, other: string): number {
  const linesBefore = text.slice(0, index).split("\n").length - 1;
  return other.split("\n", linesBefore).reduce((sum, line) => sum + line.length + 1, 0);
}

/** Names a skill after its folder if its own name cannot be used. A template's placeholder stays a fault. */
function mendName(name: unknown, { folderName, otherName }: Naming, mend: Mend): void {
  const isText = typeof name === "string";
  if (isText ? PLACEHOLDER.test(name) : typeof name === "object" && name !== null) return;
  const isValid = isText && NAME.test(name);
  if (isValid && (name === folderName || otherName === "keep")) return;
  const words = folderName.toLowerCase().match(/[\p{L}\p{M}\d]+/gu) ?? [];
  const replacement = words.join("-");
  if (!NAME.test(replacement)) return;
  const fault = name == null ? "is missing" : isValid ? "of a nested skill must be its folder's" : NAME_RULE;
  mend("name", replacement, `${fault}, so it is served as "${replacement}"`);
}

function mendLength(field: keyof typeof MAX_LENGTHS, value: unknown, mend: Mend): void {
  const characters = typeof value === "string" ? [...value] : [];
  const max = MAX_LENGTHS[field];
  if (characters.length <= max) return;
  const cut = `${characters.slice(0, max - 1).join("")}…`;
  mend(field, cut, `is longer than ${max} characters, which hosts may refuse, so its end is cut off. Shorten it`);
}

function mendCompatibility(value: unknown, mend: Mend): void {
  if (value === undefined) return;
  const asText = typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
  if (asText.trim() === "") mend("compatibility", undefined, "is empty, so it is not served");
  else if (asText !== value) mend("compatibility", asText, "is not text, so it is served as JSON in a string");
  mendLength("compatibility", asText.trim() && asText, mend);
}
