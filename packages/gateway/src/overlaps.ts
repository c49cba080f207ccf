import { UriTemplate } from "@tripod-mcp/core";

interface ParsedTemplate {
  readonly text: string;
  readonly template: UriTemplate;
  /** A URI that matches the template, with a slash in each variable that can hold one. */
  readonly sample: string;
}

/**
 * An upstream picks for itself which of its resources serves a URI. This class finds the resources that it might pick.
 */
export class Overlaps {
  readonly #uris: ReadonlySet<string>;
  readonly #templates: readonly ParsedTemplate[];

  constructor(uris: readonly string[], templates: readonly string[]) {
    this.#uris = new Set(uris);
    this.#templates = templates.flatMap(parseTemplate);
  }

  /** Gives the URI if it is listed, or else the first template that it fits. */
  find(uri: string): string | undefined {
    return this.#uris.has(uri) ? uri : this.#templates.find(({ template }) => template.match(uri))?.text;
  }

  /** Gives the variables of each template that some spelling of the URI fits. One that the URI leaves out is undefined. */
  variablesIn(uri: string): Record<string, unknown>[] {
    return spellingsOf(uri).flatMap((spelling) =>
      this.#templates.flatMap(({ template }) => {
        const variables = template.match(spelling);
        return variables ? [Object.fromEntries(template.names.map((name) => [name, variables[name]]))] : [];
      }),
    );
  }

  /** The resources and templates, other than `template` and wider ones, that some spelling of `uri` fits. */
  overlapping(template: string, uri: string): string[] {
    const spellings = spellingsOf(uri);
    const own = this.#templates.find(({ text }) => text === template);
    const isWider = (other: ParsedTemplate): boolean =>
      Boolean(own && other.template.match(own.sample) && !own.template.match(other.sample));
    const matching = this.#templates.filter(
      (other) => other !== own && spellings.some((each) => other.template.match(each)) && !isWider(other),
    );
    return [...spellings.filter((each) => this.#uris.has(each)), ...matching.map(({ text }) => text)];
  }
}

/** A malformed template has no variables here. Core reports it, and leaves only that template out. */
export function variablesOf(template: string): readonly string[] {
  return parseTemplate(template)[0]?.template.names ?? [];
}

function parseTemplate(text: string): ParsedTemplate[] {
  try {
    const template = new UriTemplate(text);
    const sample = template.expand(Object.fromEntries(template.names.map((name) => [name, "x/x"])));
    return [{ text, template, sample }];
  } catch {
    return [];
  }
}

/** Gives every name and value of a URI's query. Some servers take a semicolon for a separator too. */
export function queryOf(uri: string): [name: string, value: string][] {
  return [...new URLSearchParams(/\?([^#]*)/.exec(uri)?.[1]?.replaceAll(";", "&"))];
}

/** The official SDK looks a URI up as `URL` writes it, and a handler gets its variables decoded. */
export function spellingsOf(uri: string): string[] {
  const written = [uri, URL.canParse(uri) ? new URL(uri).href : uri];
  const decoded = written.map((each) => each.replace(/%[2-7][\da-f]/gi, decodeURIComponent));
  const tidied = decoded.map((each) => each.replace(/(?<![:/])(\/\.?)+(?=\/)/g, ""));
  return [...new Set([...written, ...decoded, ...tidied])];
}
