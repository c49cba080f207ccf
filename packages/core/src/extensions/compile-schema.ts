import { compileInput, compileOutput, describeIssues, type OutputOf, type Schema } from "@tripod-mcp/schema";
import type { RequestInfo } from "../items/context.ts";
import { headerParamsOf } from "../items/header-params.ts";
import { Rejected } from "../protocol/errors.ts";
import { checkHeaderParams } from "../protocol/mirrored-headers.ts";
import { revisionOf } from "../protocol/revisions.ts";
import { type JsonObject, throughJson } from "../util/json.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";

export interface CompiledSchema<T = unknown> {
  /** The JSON Schema to list. */
  readonly json: JsonObject;
  /** Gives the valid value, or a text that names each field at fault. */
  parse(value: unknown): MaybePromise<{ value: T; problem?: undefined } | { value?: undefined; problem: string }>;
  /** Throws -32020 unless the request's `Mcp-Param-*` headers repeat the arguments that `x-mcp-header` marks. */
  checkHeaders(args: unknown, request: RequestInfo): void;
}

/** Compiles a schema as a tool's `input` is compiled, or as its `output`, which strips what it does not declare. */
export function compileSchema<const S extends Schema>(
  schema: S,
  side: "input" | "output",
): CompiledSchema<OutputOf<S>> {
  const { json, validate, sharesValues } = side === "input" ? compileInput(schema) : compileOutput(schema);
  const headerParams = side === "input" ? headerParamsOf(json) : [];
  return {
    json,
    parse: (value) =>
      andThen(validate(value), (checked) => {
        if (checked.issues) return { problem: describeIssues(checked.issues) };
        return { value: (sharesValues ? throughJson(checked.value) : checked.value) as OutputOf<S> };
      }),
    checkHeaders(args, request) {
      if (request.transport !== "http" || !revisionOf(request.protocolVersion).modern) return;
      const mismatch = checkHeaderParams(headerParams, args, request);
      if (mismatch) throw new Rejected(mismatch);
    },
  };
}
