import { own, quote, setOwn } from "../util/json.ts";
import { type Part, type Slot, type Splitter, splitterOf, type Variable } from "./uri-split.ts";

export type Variables = Record<string, string | string[]>;

const VARIABLE = /^((?:\w|%[\da-f]{2})(?:\.?(?:\w|%[\da-f]{2}))*)(?:(\*)|:([1-9]\d{0,3}))?$/i;
const NOT_ASCII = /\P{ASCII}+/gu;
const NAMED_OPERATORS = [";", "?", "&"];

/** An RFC 6570 template, read backwards. The time that matching takes is linear in the URI. */
export class UriTemplate {
  readonly names: readonly string[];
  /** Whole runs of letters and digits that every URI which fits must have. */
  readonly words: readonly string[];
  readonly #parts: readonly Part[];
  /** Expanding a template percent-encodes its literals, but people also write them as they are. */
  readonly #spellings: readonly Splitter[];
  readonly #slots: readonly Slot[];
  readonly #variables: readonly Variable[];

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
    // What stands beside a variable, or beside a character that may be percent-encoded, can be part of a longer run.
    const outline = this.#parts.map((part) => (typeof part === "string" ? part.replace(NOT_ASCII, "{") : "{")).join("");
    this.words = outline.split(/[^A-Za-z\d{]+/).filter((word) => word !== "" && !word.includes("{"));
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
