import { own, quote, setOwn } from "../util/json.ts";
import { canonicalUri, decoded, folded } from "./uri-spellings.ts";
import { type Part, type Slot, type Splitter, splitterOf, type Variable } from "./uri-split.ts";

export type Variables = Record<string, string | string[]>;

/** A fixed URI, or a template. */
export interface UriPattern {
  readonly key: string;
  readonly template: UriTemplate | undefined;
  /** For a fixed URI, this is the form that all its spellings share. */
  readonly canonical: string;
}

/** It throws if the text is a malformed template. */
export function patternOf(key: string): UriPattern {
  return { key, template: /[{}]/.test(key) ? new UriTemplate(key) : undefined, canonical: canonicalUri(key) };
}

/** This character is for private use, so it stands for any text that is no template's literal. */
const ANY = "\uE000";
const DELIMITERS = [..."/?#;&,."];
const MAX_COMPARISONS = 256;

const VARIABLE = /^((?:\w|%[\da-f]{2})(?:\.?(?:\w|%[\da-f]{2}))*)(?:(\*)|:([1-9]\d{0,3}))?$/i;
const NOT_ASCII = /\P{ASCII}+/gu;
const NAMED_OPERATORS = [";", "?", "&"];

/** An RFC 6570 template, read backwards. The time that matching takes is linear in the URI. */
export class UriTemplate {
  readonly names: readonly string[];
  /** These are whole runs of letters and digits, in lower case, that every URI which fits must have. */
  readonly words: readonly string[];
  /** This is the template without the names that no URI shows, so templates of one shape fit the same URIs. */
  readonly shape: string;
  readonly #parts: readonly Part[];
  /** Expanding a template percent-encodes its literals, but people also write them as they are. */
  readonly #spellings: readonly Splitter[];
  readonly #slots: readonly Slot[];
  readonly #variables: readonly Variable[];
  /** These are the parts with their literals decoded and in lower case, for comparing templates. */
  readonly #foldedParts: readonly Part[];
  #splitFolded: Splitter | undefined;
  /** This holds the results of `covers` by the other template's shape, since many tenants' templates may share one. */
  #covered: Map<string, boolean> | undefined;

  constructor(template: string) {
    this.#parts = template.split(/(\{[^{}]*\})/).flatMap((piece, index, pieces): Part[] => {
      if (index % 2 === 1) return slotsOf(piece.slice(1, -1), stopsOf(template, pieces.slice(0, index).join("")));
      if (/[{}]/.test(piece)) throw new Error("a brace is not closed, or not opened");
      return piece === "" ? [] : [piece];
    });
    const encoded = this.#parts.map((part) => (typeof part === "string" ? part.replace(NOT_ASCII, encodeURI) : part));
    this.#spellings = (template.search(NOT_ASCII) < 0 ? [encoded] : [encoded, this.#parts]).map(splitterOf);
    this.#slots = this.#parts.filter((part) => typeof part !== "string");
    this.#variables = this.#slots.flatMap(({ variables }) => variables);
    this.#foldedParts = this.#parts.map((part) => (typeof part === "string" ? folded(decoded(part)) : part));
    this.shape = template.replace(/\{(?![;?&])[^}]*/g, (text) => text.replace(/(?<=^\{[+#./]?|,)[\w%][\w%.]*/g, ""));
    // Letters that stand beside a variable can be part of a longer run.
    const outline = this.#foldedParts.map((part) => (typeof part === "string" ? part : ANY)).join("");
    this.words = outline.split(/[^a-z\d\uE000]+/).filter((word) => word !== "" && !word.includes(ANY));
    this.names = this.#variables.map(({ name }) => name);
    const repeated = this.names.find((name, index) => this.names.indexOf(name) !== index);
    if (repeated !== undefined) throw new Error(`the variable ${quote(repeated)} is used twice`);
  }

  match(uri: string): Variables | undefined {
    let texts: ReturnType<Splitter>;
    for (const split of this.#spellings) texts ??= split(uri);
    try {
      return texts && this.#read(texts, /^file:/i.test(uri));
    } catch (error) {
      if (error instanceof URIError) return undefined;
      throw error;
    }
  }

  /** Says whether a URI that was decoded and folded has this template's form, whatever its values are. */
  fits(uri: string): boolean {
    this.#splitFolded ??= splitterOf(this.#foldedParts);
    const texts = this.#splitFolded(uri);
    return texts?.every((text = "", index) => text.length <= maxLengthOf(this.#slots[index] as Slot)) ?? false;
  }

  /** Says whether every URI of the other template fits this one. It tries the other's shortest and widest values. */
  covers(other: UriTemplate): boolean {
    if (other.shape === this.shape) return true;
    if (this.#covered === undefined || this.#covered.size >= MAX_COMPARISONS) this.#covered = new Map();
    const covers = this.#covered.get(other.shape) ?? this.#fitsSamplesOf(other);
    this.#covered.set(other.shape, covers);
    return covers;
  }

  /** Gives the URI for these values. A required variable that has none gets text that fits no literal. */
  expand(values: Readonly<Variables>): string {
    const textOf = ({ operator, opener, variables, stops }: Slot): string => {
      const escaped = (value: string): string =>
        value.replace(/[%/?#;&,.]/g, (char) =>
          char === "%" || stops.includes(char) ? `%${char.charCodeAt(0).toString(16)}` : char,
        );
      const texts = variables.flatMap(({ name, isNamed }) => {
        const given = [own(values, name) ?? []].flat() as string[];
        return given.map((value) => (isNamed ? `${name}=` : "") + escaped(value));
      });
      return texts.length > 0 ? opener + texts.join(separatorOf(operator)) : opener === "" ? ANY : "";
    };
    return this.#parts.map((part) => (typeof part === "string" ? part : textOf(part))).join("");
  }

  /** Named values can come in any order and among stray ones. This gives the URI with all of them in order, and with each alone. */
  formsWithNamedValues(values: Variables): string[] {
    const named = this.#variables.filter(({ name, isNamed }) => isNamed && Object.hasOwn(values, name));
    if (named.length === 0) return [];
    const others = Object.entries(values).filter(([name]) => !named.some((each) => each.name === name));
    const alone = named.map(({ name }) => Object.fromEntries([...others, [name, values[name]]]) as Variables);
    return [...new Set([values, ...alone].map((each) => this.expand(each)))];
  }

  #fitsSamplesOf(other: UriTemplate): boolean {
    const tooLong = Math.max(0, ...this.#slots.map(maxLengthOf).filter(Number.isFinite)) + 1;
    const shortest = ({ opener }: Slot): string => (opener === "" ? ANY : "");
    const widest = (slot: Slot): string => {
      const allowed = DELIMITERS.filter((char) => !slot.stops.includes(char));
      return slot.opener + [ANY.repeat(tooLong), ...allowed, ""].join(ANY).slice(0, maxLengthOf(slot));
    };
    const fillings = [
      shortest,
      widest,
      ...other.#slots.map((one) => (slot: Slot) => (slot === one ? widest : shortest)(slot)),
    ];
    return fillings.every((fill) =>
      this.fits(other.#foldedParts.map((part) => (typeof part === "string" ? part : fill(part))).join("")),
    );
  }

  #read(texts: readonly (string | undefined)[], isFile: boolean): Variables | undefined {
    const found: Variables = {};
    for (let index = 0; index < texts.length; index++) {
      const slot = this.#slots[index] as Slot;
      const text = texts[index];
      if (text === undefined) continue;
      for (const [variable, encoded] of valuesIn(slot, text, this.#variables)) {
        const value = encoded.includes("%") ? decodeURIComponent(encoded) : encoded;
        if (climbsOut(value) && (isFile || !["?", "&", "#"].includes(slot.operator))) return undefined;
        if (isFile && this.#followsSlash(slot) && /^[/\\]/.test(value)) return undefined;
        if (value.length > variable.maxLength && [...value].length > variable.maxLength) return undefined;
        const earlier = own(found, variable.name);
        if (earlier === undefined) setOwn(found, variable.name, variable.isList ? [value] : value);
        else if (Array.isArray(earlier)) earlier.push(value);
      }
    }
    return found;
  }

  #followsSlash(slot: Slot): boolean {
    const before = this.#parts[this.#parts.indexOf(slot) - 1];
    return slot.opener === "/" || (typeof before === "string" && /[^/]\/$|\/\/\/$/.test(before));
  }
}

function maxLengthOf({ variables: [first] }: Slot): number {
  return first === undefined || first.isNamed ? Infinity : first.maxLength;
}

/** Handlers put variables into file paths and URLs, where `..` or a NUL would lead somewhere else. */
function climbsOut(value: string): boolean {
  return value.includes("\0") || (value.includes("..") && /(^|[/\\])\.\.($|[/\\])/.test(value));
}

/** What ends a value so that named variables keep their pairs. `before` is the template up to the value. */
function stopsOf(template: string, before: string): string {
  const hasQuery = /\{[?&]/.test(template);
  const query = hasQuery ? (before.includes("?") ? "?&" : "?") : "";
  return template.includes("{;", before.length) ? `${query};` : query;
}

function slotsOf(expression: string, pairStops: string): Slot[] {
  const operator = /^[+#./;?&]/.exec(expression)?.[0] ?? "";
  const isNamed = NAMED_OPERATORS.includes(operator);
  const variables = expression
    .slice(operator.length)
    .split(",")
    .map((spec) => variableOf(spec, isNamed));
  if (isNamed) return [{ operator, variables, opener: operator, stops: operator === ";" ? "/?#" : "#" }];
  const separator = separatorOf(operator);
  const delimiters = operator === "#" ? "" : operator === "+" ? pairStops : `/?#${pairStops}`;
  return variables.map((variable, index) => {
    const isAlone = variables.length === 1 && separator === ",";
    const stops = variable.isList || isAlone ? delimiters.replace(separator, "") : delimiters + separator;
    return { operator, variables: [variable], opener: index > 0 ? separator : operator.replace("+", ""), stops };
  });
}

function separatorOf(operator: string): string {
  return operator === "?" ? "&" : ["", "+", "#"].includes(operator) ? "," : operator;
}

function variableOf(spec: string, isNamed: boolean): Variable {
  const [, name, explode, maxLength] = VARIABLE.exec(spec) ?? [];
  if (name === undefined) throw new Error(`${quote(spec)} is not an RFC 6570 variable. Use letters, digits and "_"`);
  return { name, isNamed, isList: explode !== undefined, maxLength: Number(maxLength ?? Infinity) };
}

function valuesIn({ operator, variables }: Slot, text: string, all: readonly Variable[]): [Variable, string][] {
  const first = variables[0] as Variable;
  if (!first.isNamed && !first.isList) return [[first, text]];
  const separator = separatorOf(operator);
  if (!first.isNamed) return text.split(separator).map((value) => [first, value]);
  return text.split(separator).flatMap((pair): [Variable, string][] => {
    const [name = ""] = pair.split("=", 1);
    const variable = all.find((each) => each.isNamed && each.name === name);
    return variable ? [[variable, pair.slice(name.length + 1)]] : [];
  });
}
