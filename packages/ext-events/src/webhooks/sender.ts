import type { IncomingMessage } from "node:http";
import type { ExtensionHost } from "@tripod-mcp/core";
import { finishesWithin } from "@tripod-mcp/core/toolkit";
import { addressesOf, pinnedTo, resolveByDns, tryAddresses } from "@tripod-mcp/outbound";
import { LRUCache } from "lru-cache";
import { Webhook } from "standardwebhooks";
import type { WebhookSettings } from "../options.ts";

// A bundler would move imports to the top of a Worker, which may have none of these modules.
const { once } = process.getBuiltinModule("node:events");
const { Agent, request } = process.getBuiltinModule("node:https");

export interface Post {
  readonly url: string;
  readonly subscriptionId: string;
  readonly messageId: string;
  readonly secrets: readonly string[];
  readonly body: object;
}

export type Outcome =
  | { readonly status: number; readonly text: string; readonly failure?: undefined }
  | { readonly status?: undefined; readonly failure: "connection_refused" | "timeout" | "tls_error" | "shutdown" };

const MAX_REPLY_BYTES = 4096;
const NAME_TTL_MS = 30_000;
const IDLE_SOCKET_MS = 4000;
const TLS_FAILURE = /CERT|SSL|TLS|EPROTO|SIGNATURE|ISSUER/;

/** Sends every request to a caller's URL. Against SSRF, it connects to the very address that it checked, and follows no redirect. */
export class Sender {
  readonly #host: ExtensionHost;
  readonly #settings: WebhookSettings;
  readonly #agent = new Agent({ keepAlive: true, timeout: IDLE_SOCKET_MS });
  readonly #names: LRUCache<string, readonly string[]>;
  readonly #underWay = new Map<AbortController, Promise<Outcome>>();

  constructor(host: ExtensionHost, settings: WebhookSettings) {
    const { resolve = resolveByDns } = settings;
    this.#host = host;
    this.#settings = settings;
    this.#names = new LRUCache({
      max: 1000,
      ttl: NAME_TTL_MS,
      ignoreFetchAbort: true,
      async fetchMethod(name) {
        const found = await resolve(name);
        return found.length > 0 ? found : undefined;
      },
    });
  }

  /** Sends one request. It never rejects. */
  async post(post: Post): Promise<Outcome> {
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(() => controller.abort("timeout"), this.#settings.timeoutMs);
    const aborted = once(signal, "abort").then((): Outcome => ({ failure: signal.reason }));
    const outcome = Promise.race([aborted, this.#tryAddresses(post, signal)]).catch((error: unknown): Outcome => {
      if (signal.aborted) return { failure: signal.reason };
      return { failure: TLS_FAILURE.test(codeOf(error)) ? "tls_error" : "connection_refused" };
    });
    this.#underWay.set(controller, outcome);
    await outcome;
    clearTimeout(timer);
    this.#underWay.delete(controller);
    return outcome;
  }

  async addressesOf(url: URL): Promise<string[]> {
    const resolve = async (name: string): Promise<readonly string[]> => (await this.#names.fetch(name)) ?? [];
    const addresses = await addressesOf(url, resolve, this.#settings.allowedRanges);
    if (addresses.length === 0)
      this.#host.warn("address", "A webhook was not sent: its host has no public address (webhooks.allowedRanges)");
    return addresses;
  }

  /** Gives the requests that are under way `graceMs` to finish, and aborts the rest. */
  async close(graceMs: number): Promise<void> {
    await finishesWithin(graceMs, Promise.all(this.#underWay.values()));
    for (const controller of this.#underWay.keys()) controller.abort("shutdown");
    this.#agent.destroy();
  }

  async #tryAddresses(post: Post, signal: AbortSignal): Promise<Outcome> {
    const url = new URL(post.url);
    const outcome = await tryAddresses(await this.addressesOf(url), (address) =>
      this.#send(post, url, address, signal),
    );
    return outcome ?? { failure: "connection_refused" };
  }

  async #send(post: Post, url: URL, address: string, signal: AbortSignal): Promise<Outcome> {
    signal.throwIfAborted();
    const body = Buffer.from(JSON.stringify(post.body));
    const now = new Date();
    const headers = {
      "content-type": "application/json",
      "content-length": body.length,
      "webhook-id": post.messageId,
      "webhook-timestamp": Math.floor(now.getTime() / 1000),
      "webhook-signature": post.secrets.map((secret) => new Webhook(secret).sign(post.messageId, now, body)).join(" "),
      "x-mcp-subscription-id": post.subscriptionId,
    };
    const { ca } = this.#settings;
    const sent = request({ ...pinnedTo(address, url, headers), method: "POST", ca, agent: this.#agent, signal });
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      sent.on("response", resolve).on("error", reject).end(body);
    });
    return { status: response.statusCode ?? 0, text: await beginningOf(response) };
  }
}

async function beginningOf(response: IncomingMessage): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of response) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MAX_REPLY_BYTES) break;
  }
  return new TextDecoder().decode(bytes);
}

function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}
