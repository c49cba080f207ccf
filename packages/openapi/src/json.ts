export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// Documents are read leniently: a member of the wrong type counts as missing.
export const objectOf = (value: unknown): Json => (isObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string | undefined => (typeof value === "string" && value.trim()) || undefined;

/** Joins the lines of a description, less any that another one holds already. */
export function joinLines(...lines: unknown[]): string | undefined {
  const texts = [...new Set(lines.map(textOf))].filter((text) => text !== undefined);
  return texts.filter((text) => !texts.some((other) => other !== text && other.includes(text))).join("\n") || undefined;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A media type without its parameters. */
export const essenceOf = (mediaType: string): string => mediaType.replace(/;.*/s, "").trim().toLowerCase();
export const isJsonType = (mediaType: string): boolean => /[/+]json$/.test(essenceOf(mediaType));
export const isTextType = (mediaType: string): boolean =>
  /^text\/|[/+-](json|ndjson|jsonl|xml|yaml|javascript|graphql|sql|urlencoded)$/.test(essenceOf(mediaType));
