import type { Hosting } from "../backplane/hosting.ts";
import type { AuthInfo, Environment, RequestContext } from "../items/context.ts";
import type { RequestId } from "../jsonrpc/message.ts";
import type { Client } from "../protocol/envelope.ts";
import { HEADER_NAME, type HeaderSource } from "../protocol/mirrored-headers.ts";
import type { ProtocolVersion } from "../protocol/revisions.ts";
import type { ClientCapabilities, Implementation } from "../protocol/types.ts";
import type { JsonObject } from "../util/json.ts";

/** Where an HTTP request was sent. */
export interface EndpointAddress {
  /** The MCP path, with no final slash. */
  readonly path: string;
  /** The `auth.resource` of the request's host, even if the caller has no token. */
  readonly resource: string | undefined;
}

/** Who sent a request, and by what means. */
export interface Sender extends HeaderSource {
  readonly transport: "http" | "stdio";
  readonly auth: AuthInfo | undefined;
  readonly remoteAddress: string | undefined;
  readonly endpoint?: EndpointAddress | undefined;
}

/** Copies a request's sender, because Bun and Deno forget the client's address once the request is answered. */
export function lastingSender(request: Sender): Sender {
  const { transport, auth, remoteAddress, endpoint } = request;
  return { transport, auth, remoteAddress, endpoint, header: (name) => request.header(name) };
}

/** The data behind a `ctx`. A call has all of it, and a saved request has a part. */
export interface RequestData {
  readonly id: RequestId;
  readonly method: string;
  readonly params: JsonObject;
  readonly client: Client;
  readonly sender: Sender;
  readonly hosting?: Hosting;
  readonly context?: unknown;
  readonly tenant?: string | undefined;
  readonly taskId?: string | undefined;
  /** If this set exists, it collects the names of the headers that are read, so that they can be saved. */
  readonly headersRead?: Set<string> | undefined;
  showParams?(): JsonObject;
  watchCancellation?(): void;
}

const NO_BINDINGS = Object.freeze({});

/** The base of every `ctx`. Its members are getters, so that a call pays only for those that are read. */
export class RequestView implements RequestContext {
  readonly #call: RequestData;
  readonly #lifetime: Pick<RequestContext, "signal">;

  constructor(call: RequestData, lifetime: Pick<RequestContext, "signal">) {
    this.#call = call;
    this.#lifetime = lifetime;
  }

  get id(): RequestId {
    return this.#call.id;
  }

  get method(): string {
    return this.#call.method;
  }

  get params(): JsonObject {
    return this.#call.showParams?.() ?? this.#call.params;
  }

  get protocolVersion(): ProtocolVersion {
    return this.#call.client.revision.version;
  }

  get transport(): "http" | "stdio" {
    return this.#call.sender.transport;
  }

  get auth(): AuthInfo | undefined {
    return this.#call.sender.auth;
  }

  get clientCapabilities(): ClientCapabilities {
    return this.#call.client.capabilities;
  }

  get clientInfo(): Implementation | undefined {
    return this.#call.client.info;
  }

  get remoteAddress(): string | undefined {
    // A dual-stack socket shows an IPv4 peer in IPv6 form.
    return this.#call.sender.remoteAddress?.replace(/^::ffff:(?=\d+\.)/, "");
  }

  get env(): Environment {
    return this.#call.hosting?.env ?? NO_BINDINGS;
  }

  get context(): unknown {
    return this.#call.context;
  }

  get tenant(): string | undefined {
    return this.#call.tenant;
  }

  get taskId(): string | undefined {
    return this.#call.taskId;
  }

  get signal(): AbortSignal {
    this.#call.watchCancellation?.();
    return this.#lifetime.signal;
  }

  get header(): RequestContext["header"] {
    return (name) => {
      if (!HEADER_NAME.test(name)) return undefined;
      this.#call.headersRead?.add(name.toLowerCase());
      return this.#call.sender.header(name.toLowerCase());
    };
  }
}
