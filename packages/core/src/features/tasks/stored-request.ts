import { type Call, silentPeer } from "../../dispatch/call.ts";
import type { Dispatcher } from "../../dispatch/dispatcher.ts";
import type { RequestData } from "../../dispatch/request-view.ts";
import type { SavedRequest } from "../../extensions/saved-request.ts";
import type { TaskWork } from "../../runs/task.ts";
import { isSameJson, type JsonObject } from "../../util/json.ts";

/** What a worker needs of the request that started a task, in format 1. */
export interface StoredRequest extends SavedRequest {
  readonly tool: string;
  /** Whether a provider gave the tool. */
  readonly isProvided: boolean;
  /**
   * The arguments as the first middleware saw them, or null if it left them as they were. A request that an earlier
   * release queued has neither this nor the headers that middleware read, so its work passes no middleware.
   */
  readonly beforeMiddleware?: JsonObject | null;
  /** The span of the request, in the fields of W3C Trace Context. */
  readonly trace?: Record<string, string> | undefined;
}

export function forMiddleware({ params, beforeMiddleware }: TaskWork): Pick<StoredRequest, "beforeMiddleware"> {
  return { beforeMiddleware: isSameJson(beforeMiddleware, params.arguments) ? null : beforeMiddleware };
}

export function argumentsBeforeMiddleware({ params, beforeMiddleware }: StoredRequest): JsonObject | undefined {
  return beforeMiddleware === null ? (params.arguments as JsonObject) : beforeMiddleware;
}

/** A call that stands for the request, and has no client to answer. */
export function callOf(
  request: StoredRequest,
  { client, sender }: Pick<RequestData, "client" | "sender">,
  dispatcher: Pick<Dispatcher, "createCall">,
): Call {
  // The handler gets a copy, since it may change its arguments.
  const source = JSON.stringify({ params: request.params });
  const { id, method } = request;
  return dispatcher.createCall(silentPeer(sender), client, {
    message: { kind: "request", id, method, ...JSON.parse(source) },
    source,
  });
}
