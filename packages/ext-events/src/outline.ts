/** What a subscriber may rely on in a payload: each field's path, with the types or the values that it can have. */
export type Outline = Record<string, string[]>;

type Json = { readonly [keyword: string]: unknown };

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

export function outlineOf(root: Json): Outline {
  const found = new Map<string, Set<string>>();
  const visit = (node: unknown, path: string, followed: readonly unknown[]): void => {
    const facts = found.get(path) ?? new Set();
    found.set(path, facts);
    if (typeof node !== "object" || node === null) return;
    const schema = node as Json;
    for (const type of listOf(schema.type)) facts.add(`type ${type}`);
    for (const value of listOf(schema.enum ?? schema.const)) facts.add(`value ${JSON.stringify(value)}`);
    for (const [name, field] of Object.entries(schema.properties ?? {})) visit(field, `${path}/${name}`, followed);
    if (schema.items) visit(schema.items, `${path}/[]`, followed);
    for (const part of [schema.anyOf, schema.oneOf, schema.allOf].flatMap(listOf)) visit(part, path, followed);
    const { $ref } = schema;
    if (typeof $ref !== "string" || followed.includes($ref)) return;
    const steps = $ref.split("/").slice(1);
    const target = steps.reduce((at: unknown, step) => (at as Json | undefined)?.[step], root);
    visit(target, path, [...followed, $ref]);
  };
  visit(root, "", []);
  return Object.fromEntries([...found].map(([path, facts]) => [path, [...facts]]));
}

/** Returns false if a field was removed or retyped, or an enum narrowed. */
export function isAdditive(before: Outline, after: Outline): boolean {
  return Object.entries(before).every(([path, facts]) => {
    const now = after[path];
    const isStillLimited = (fact: string): boolean => now?.some((other) => other[0] === fact[0]) === true;
    return now !== undefined && facts.every((fact) => now.includes(fact) || !isStillLimited(fact));
  });
}
