export interface Variable {
  readonly name: string;
  readonly isList: boolean;
  /** It comes as `name=value`, in any order. */
  readonly isNamed: boolean;
  readonly maxLength: number;
}

/** A stretch of the URI that holds one variable or, for `;`, `?` and `&`, pairs of names and values. */
export interface Slot {
  readonly operator: string;
  readonly variables: readonly Variable[];
  /** The character that opens it. A slot that has one may be absent. */
  readonly opener: string;
  /** The characters that it cannot hold. */
  readonly stops: string;
}

export type Part = string | Slot;

/** Gives the text of each slot, in their order, or undefined for a slot that is absent. */
export type Splitter = (uri: string) => (string | undefined)[] | undefined;

/** Each slot takes the most that still lets the rest match. */
export function splitterOf(parts: readonly Part[]): Splitter {
  if (!parts.every(hasOneEnd)) return (uri) => splitByTable(parts, uri);
  const escaped = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");
  const source = parts.map((part) => (typeof part === "string" ? escaped(part) : `([^${escaped(part.stops)}]+)`));
  const pattern = new RegExp(`^${source.join("")}$`);
  return (uri) => pattern.exec(uri)?.slice(1);
}

function splitByTable(parts: readonly Part[], uri: string): ReturnType<Splitter> {
  if (typeof parts[0] === "string" && !uri.startsWith(parts[0])) return undefined;
  for (const part of parts) if (typeof part === "string" && !uri.includes(part)) return undefined;
  const fits = fitTable(parts, uri);
  if (!fits[0]?.[0]) return undefined;
  const texts: (string | undefined)[] = [];
  let position = 0;
  for (const [index, part] of parts.entries()) {
    if (typeof part === "string") {
      position += part.length;
      continue;
    }
    texts.push(undefined);
    if (!uri.startsWith(part.opener, position)) continue;
    const next = parts[index + 1];
    const start = position + part.opener.length;
    let longest = -1;
    let beforeNext = -1;
    for (let end = start + 1; end <= uri.length && !part.stops.includes(uri.charAt(end - 1)); end++) {
      if (!fits[index + 1]?.[end]) continue;
      longest = end;
      // `{name}{.ext}` must leave the extension to its own variable.
      if (typeof next === "object" && next.opener === uri.charAt(end) && next.opener !== "") beforeNext = end;
    }
    if (longest === -1) continue;
    position = beforeNext === -1 ? longest : beforeNext;
    texts[texts.length - 1] = uri.slice(start, position);
  }
  return texts;
}

/** A slot that cannot hold what follows it can end in only one place, so a pattern finds it in linear time. Most templates have no other kind. */
function hasOneEnd(part: Part, index: number, parts: readonly Part[]): boolean {
  if (typeof part === "string") return true;
  const next = parts[index + 1];
  return (
    part.opener === "" && (next === undefined || (typeof next === "string" && part.stops.includes(next.charAt(0))))
  );
}

/** For each part and each position: whether the parts from there on match the rest of the URI. */
function fitTable(parts: readonly Part[], uri: string): Uint8Array[] {
  let after = new Uint8Array(uri.length + 1);
  after[uri.length] = 1;
  const table = [after];
  for (const part of parts.toReversed()) {
    const row = new Uint8Array(uri.length + 1);
    let valueFitsNext = false;
    for (let position = uri.length; position >= 0; position--) {
      if (typeof part === "string") {
        row[position] = Number(after[position + part.length] === 1 && uri.startsWith(part, position));
        continue;
      }
      const char = uri.charAt(position);
      const valueFits: boolean =
        char !== "" && !part.stops.includes(char) && (valueFitsNext || after[position + 1] === 1);
      row[position] = Number(
        part.opener === "" ? valueFits : after[position] === 1 || (char === part.opener && valueFitsNext),
      );
      valueFitsNext = valueFits;
    }
    table.unshift(row);
    after = row;
  }
  return table;
}
