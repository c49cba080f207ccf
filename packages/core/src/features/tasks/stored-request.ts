import type { Call, Peer } from "../../dispatch/call.ts";
import type { Dispatcher } from "../../dispatch/dispatcher.ts";
import { InFlight } from "../../dispatch/in-flight.ts";
import type { Viewed } from "../../dispatch/request-view.ts";
import type { SavedRequest } from "../../extensions/saved-request.ts";
import { ignore } from "../../util/maybe-promise.ts";

/** What a worker needs of the request that started a task, in format 1. */
export interface StoredRequest extends SavedRequest {
  readonly tool: string;
  /** Whether a provider gave the tool. */
  readonly isProvided: boolean;
  /** The span of the request, in the fields of W3C Trace Context. */
  readonly trace?: Record<string, string> | undefined;
}

/** A call that stands for the request, and has no client to answer. */
export function callOf(
  request: StoredRequest,
  { client, sender }: Pick<Viewed, "client" | "sender">,
  dispatcher: Pick<Dispatcher, "createCall">,
): Call {
  const peer: Peer = {
    sender,
    inFlight: new InFlight(),
    canStream: false,
    canAnswer: false,
    send: ignore,
    finish: ignore,
  };
  // The handler gets a copy, since it may change its arguments.
  const source = JSON.stringify({ params: request.params });
  const { id, method } = request;
  return dispatcher.createCall(peer, client, {
    message: { kind: "request", id, method, ...JSON.parse(source) },
    source,
  });
}
