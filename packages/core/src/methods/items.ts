import type { Call } from "../dispatch/call.ts";
import type { Method, Methods } from "../dispatch/method.ts";
import type { Runnable } from "../items/item.ts";
import type { Prompt } from "../items/prompt.ts";
import { resultOfToolError, type Tool } from "../items/tool.ts";
import type { Middleware } from "../items/wrappers.ts";
import { invalidParams, Rejected } from "../protocol/errors.ts";
import type { MethodResult } from "../protocol/method-result.ts";
import { resourceNotFoundRejection } from "../protocol/rejections.ts";
import { requireScopes } from "../registry/access.ts";
import type { Entry } from "../registry/entry.ts";
import { outagesOf } from "../registry/outages.ts";
import type { Registry } from "../registry/registry.ts";
import { type FoundResource, ResourceFinder } from "../registry/resource-finder.ts";
import { Pipeline, type PipelineServices } from "../runs/pipeline.ts";
import { isObject, quote } from "../util/json.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";

/** A URI is limited in length, since matching a template costs time for each character. */
const MAX_URI_LENGTH = 65_536;
/** The pipeline applies an item's middleware itself, once it has settled the arguments. */
const LEFT_TO_PIPELINE: readonly Middleware[] = [];

/** The methods that find a tool, a prompt or a resource, and send the call through the pipeline. */
export function itemMethods(
  registry: Registry,
  services: PipelineServices,
  resultOfChallenge?: Method["resultOfError"],
): Methods {
  const serve = (call: Call, entry: Entry, runnable: Runnable): MaybePromise<MethodResult> =>
    new Pipeline(services, call, entry, runnable).serve();

  const byName = (kind: "tools" | "prompts"): Method<Entry<Tool | Prompt>> => ({
    isOffered: () => registry.offered.has(kind),
    nameParam: "name",
    find: (call) => registry.find(kind, nameOf(call), call),
    middlewareOf: () => LEFT_TO_PIPELINE,
    serve(call, entry) {
      if (entry === undefined)
        throw outagesOf(call)[0] ?? invalidParams(`Unknown ${kind.slice(0, -1)}: ${quote(String(call.params.name))}`);
      call.itemName = entry.item.key;
      return serve(call, entry, entry.item);
    },
  });

  const read = resourceMethod(registry, (call, found, uri) => {
    const isRestricted = found.visible !== undefined || Boolean(found.scopes?.length) || found.provider !== undefined;
    return serve(call, found, found.item.reading(uri, found.variables, isRestricted));
  });

  return {
    "tools/call": {
      ...byName("tools"),
      resultOfError: (error, call) => resultOfToolError(error) ?? resultOfChallenge?.(error, call),
    },
    "prompts/get": byName("prompts"),
    "resources/read": { ...read, nameParam: "uri", middlewareOf: () => LEFT_TO_PIPELINE },
  };
}

/** Creates a method whose `uri` param names a resource. The caller must be able to see it, and have its scopes. */
export function resourceMethod(
  registry: Registry,
  serve: (call: Call, found: FoundResource, uri: string) => MaybePromise<MethodResult>,
): Method<FoundResource> {
  return {
    isOffered: () => registry.offered.has("resources"),
    find: (call) =>
      andThen(new ResourceFinder(registry, call).find(uriOf(call)), (found) => {
        requireScopes(found, call);
        return found;
      }),
    middlewareOf: ({ inherited }) => inherited.middleware,
    serve(call, found) {
      if (found === undefined)
        throw outagesOf(call)[0] ?? new Rejected(resourceNotFoundRejection(uriOf(call), call.revision));
      return serve(call, found, uriOf(call));
    },
  };
}

export function uriOf({ params: { uri } }: Call): string {
  if (typeof uri !== "string") throw invalidParams("Invalid params: uri must be a string");
  if (uri.length > MAX_URI_LENGTH)
    throw invalidParams(`Invalid params: uri is longer than ${MAX_URI_LENGTH} characters`);
  return uri;
}

/** Checks the types of `name` and `arguments`. It runs ahead of middleware, so middleware can rely on them. */
function nameOf({ params }: Call): string {
  if (typeof params.name !== "string") throw invalidParams("Invalid params: name must be a string");
  if (!isObject(params.arguments ?? {})) throw invalidParams("Invalid params: arguments must be an object");
  return params.name;
}
