import type { Call } from "../dispatch/call.ts";
import type { Method, Methods } from "../dispatch/method.ts";
import type { Item } from "../items/item.ts";
import type { Prompt } from "../items/prompt.ts";
import { resultOfToolError, type Tool } from "../items/tool.ts";
import { requireMirrors } from "../items/tool-input.ts";
import { tasksRequired } from "../protocol/capabilities.ts";
import { invalidParams, Rejected } from "../protocol/errors.ts";
import type { MethodResult } from "../protocol/method-result.ts";
import { resourceNotFoundRejection } from "../protocol/rejections.ts";
import { requireScopes } from "../registry/access.ts";
import type { Entry } from "../registry/entry.ts";
import { outagesOf } from "../registry/outages.ts";
import type { Registry } from "../registry/registry.ts";
import { type FoundResource, ResourceFinder } from "../registry/resource-finder.ts";
import { takesTasks } from "../runs/client-abilities.ts";
import type { Runner } from "../runs/runner.ts";
import { isObject, quote } from "../util/json.ts";
import { andThen, isPromise, type MaybePromise } from "../util/maybe-promise.ts";

/** Matching a template takes linear time, but is slow for each character. */
const MAX_URI_LENGTH = 65_536;

/** The methods that run a tool's, a prompt's or a resource's handler. */
export function itemMethods(registry: Registry, runner: Runner, resultOfChallenge?: Method["resultOfError"]): Methods {
  const callTool: Method<Entry<Tool>> = {
    isOffered: () => registry.offered.has("tools"),
    nameParam: "name",
    find(call) {
      const found = registry.find("tools", nameOf(call), call);
      return isPromise(found) ? found.then((entry) => permitTool(entry, call)) : permitTool(found, call);
    },
    middlewareOf: ({ enclosure }) => enclosure.middleware,
    serve(call, found) {
      const entry = known(found, "tool", call);
      // Where no task can be kept, none is advertised, and the tool runs inline.
      if (entry.item.task?.required && call.hosting.keeps(entry.item.task) && !takesTasks(call, entry.item.task))
        throw tasksRequired(`the tool ${entry.item.key}`);
      return runner.run(call, entry, entry.item);
    },
    resultOfError: (error, call) => resultOfToolError(error) ?? resultOfChallenge?.(error, call),
  };

  const getPrompt: Method<Entry<Prompt>> = {
    isOffered: () => registry.offered.has("prompts"),
    nameParam: "name",
    find: (call) => andThen(registry.find("prompts", nameOf(call), call), (entry) => permit(entry, call)),
    middlewareOf: ({ enclosure }) => enclosure.middleware,
    serve(call, found) {
      const entry = known(found, "prompt", call);
      return runner.run(call, entry, entry.item);
    },
  };

  const readResource = resourceMethod(registry, (call, found, uri) => {
    const isRestricted = found.visible !== undefined || Boolean(found.scopes?.length) || found.provider !== undefined;
    return runner.run(call, found, found.item.reading(uri, found.variables, isRestricted));
  });

  return { "tools/call": callTool, "prompts/get": getPrompt, "resources/read": { ...readResource, nameParam: "uri" } };
}

/** A method whose `uri` names a resource that the caller may use. */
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
    middlewareOf: ({ enclosure }) => enclosure.middleware,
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

/** This runs ahead of middleware, which can so rely on the types of `name` and `arguments`. */
function nameOf({ params }: Call): string {
  if (typeof params.name !== "string") throw invalidParams("Invalid params: name must be a string");
  if (!isObject(params.arguments ?? {})) throw invalidParams("Invalid params: arguments must be an object");
  return params.name;
}

function permit<I extends Item>(entry: Entry<I> | undefined, call: Call): Entry<I> | undefined {
  call.itemName = entry?.item.key;
  requireScopes(entry, call);
  return entry;
}

function permitTool(entry: Entry<Tool> | undefined, call: Call): Entry<Tool> | undefined {
  const headerParams = permit(entry, call)?.item.headerParams;
  if (headerParams?.length) requireMirrors(headerParams, call.params.arguments, call);
  if (entry?.item.task && call.peer.mustHandOver && takesTasks(call, entry.item.task)) call.handOver();
  return entry;
}

function known<T>(found: T | undefined, kind: string, call: Call): T {
  if (found === undefined)
    throw outagesOf(call)[0] ?? invalidParams(`Unknown ${kind}: ${quote(String(call.params.name))}`);
  return found;
}
