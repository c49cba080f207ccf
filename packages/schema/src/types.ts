import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { Validation } from "./issues.ts";
import type { JsonObject } from "./json.ts";
import type { MaybePromise } from "./maybe-promise.ts";

/** A raw JSON Schema. */
export interface JsonSchema {
  readonly "~standard"?: never;
  readonly [keyword: string]: unknown;
}

/** A schema that validates and can be listed (Zod, ArkType, wrapped Valibot), or raw JSON Schema. */
export type Schema = StandardSchema | JsonSchema;

export type StandardSchema = StandardSchemaV1 & StandardJSONSchemaV1;

export type Side = "input" | "output";

export type Validate = (value: unknown) => MaybePromise<Validation>;

/** A user's schema, converted once: the JSON Schema to list, and the check to run. */
export interface Compiled {
  readonly json: JsonObject;
  /** Whether a tool lists it in the form that clients accept. A raw schema is listed as written. */
  readonly isRewritten?: boolean;
  /** Whether a value that `validate` gives without a promise may share objects with the one that it got. */
  readonly sharesValues?: boolean;
  /** A line for the server's log, if the guard of the schema's library did not attach. */
  readonly warning?: string | undefined;
  readonly validate: Validate;
}

/**
 * Refuses `{ id: z.string() }` where a schema belongs, which would pass for raw JSON Schema. `Library` is inferred only
 * from such fields. A test of the schema's own type would instead refuse every schema whose type is a parameter.
 */
export type NoBareShape<Library> = [Library] extends [never]
  ? unknown
  : { input?: NotFields<Library>; output?: NotFields<Library> };

type NotFields<Library> =
  | { readonly "~standard": object }
  | (Record<string, { readonly "~standard": { readonly vendor: Library } }> & "Wrap these fields in z.object({ ... })");

/** What a schema gives once it has validated. */
export type OutputOf<S> = S extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<S> : FromJsonSchema<S, true>;

/** What a schema takes. */
export type InputOf<S> = S extends StandardSchemaV1 ? StandardSchemaV1.InferInput<S> : FromJsonSchema<S, false>;

interface Primitives {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

// This type covers the keywords that most schemas are made of. Any other schema gives `unknown`.
type FromJsonSchema<S, Filled> = S extends { const: infer Value }
  ? Value
  : S extends { enum: readonly (infer Value)[] }
    ? Value
    : S extends { type: infer Type }
      ? FromType<Type extends readonly (infer Each)[] ? Each : Type, S, Filled>
      : S extends { anyOf: readonly (infer Branch)[] } | { oneOf: readonly (infer Branch)[] }
        ? FromJsonSchema<Branch, Filled>
        : unknown;

type FromType<Type, S, Filled> = Type extends keyof Primitives
  ? Primitives[Type]
  : Type extends "array"
    ? (S extends { items: infer Item } ? FromJsonSchema<Item, Filled> : unknown)[]
    : S extends { properties: infer Properties }
      ? FromProperties<Properties, RequiredKeys<S> | (Filled extends true ? DefaultedKeys<Properties> : never), Filled>
      : Record<string, unknown>;

type RequiredKeys<S> = S extends { required: readonly (infer Key)[] } ? Key : never;

type DefaultedKeys<P> = { [Key in keyof P]: P[Key] extends { default: unknown } ? Key : never }[keyof P];

type FromProperties<P, Present, Filled> = Flat<
  { -readonly [Key in keyof P & Present]: FromJsonSchema<P[Key], Filled> } & {
    -readonly [Key in Exclude<keyof P, Present>]?: FromJsonSchema<P[Key], Filled>;
  }
>;

export type Flat<T> = { [Key in keyof T]: T[Key] } & {};
