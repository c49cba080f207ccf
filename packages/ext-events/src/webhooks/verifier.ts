import { type ExtensionHost, identityOf, ProtocolError, type RequestContext, type SharedTable } from "@tripod-mcp/core";
import { LRUCache } from "lru-cache";
import { digestOf } from "../digest.ts";
import { EventsErrorCode } from "../errors.ts";
import type { WebhookSettings } from "../options.ts";
import type { Sender } from "./sender.ts";

interface Endpoint {
  readonly url: string;
  readonly subscriptionId: string;
  readonly secret: string;
}

const VERIFIED_MS = 3_600_000;
const WINDOW_MS = 60_000;
/** A host may leave this many challenges unanswered in one window, counted on each replica. */
const UNANSWERED = { ofCaller: 10, ofAll: 100 };

/** Confirms that an endpoint wants a caller's deliveries, so that nobody can have a stranger flooded. */
export class EndpointVerifier {
  readonly #settings: WebhookSettings;
  readonly #sender: Sender;
  readonly #verified: SharedTable<true>;
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #unanswered = new LRUCache<string, { count: number }>({ max: 50_000, ttl: WINDOW_MS });

  constructor(host: ExtensionHost, settings: WebhookSettings, sender: Sender) {
    this.#settings = settings;
    this.#sender = sender;
    const contents = "verified endpoints";
    this.#verified = host.table("verified", { maxRecords: settings.maxSubscriptions, contents, isCache: true });
  }

  async verify(endpoint: Endpoint, ctx: RequestContext & { caller: string | undefined }): Promise<void> {
    const key = await digestOf(identityOf(ctx.auth), ctx.tenant, endpoint.url);
    const verifying =
      this.#underWay.get(key) ?? this.#verify(key, endpoint, ctx).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, verifying);
    await verifying;
  }

  async #verify(key: string, endpoint: Endpoint, ctx: RequestContext & { caller: string | undefined }): Promise<void> {
    if (await this.#verified.get(key)) return;
    const url = new URL(endpoint.url);
    if (await this.#settings.isVerified?.(new URL(url), ctx)) {
      if ((await this.#sender.addressesOf(url)).length === 0) throw endpointError("connection_refused");
      return;
    }
    const counters = this.#count(url.hostname.replace(/\.$/, ""), ctx.caller);
    await this.#challenge(endpoint);
    for (const counter of counters) counter.count--;
    await this.#verified.put(key, { data: true, ttlMs: VERIFIED_MS, holder: ctx.caller });
  }

  async #challenge({ url, subscriptionId, secret }: Endpoint): Promise<void> {
    const challenge = crypto.randomUUID();
    const messageId = `msg_verification_${crypto.randomUUID()}`;
    const body = { type: "verification", challenge };
    const outcome = await this.#sender.post({ url, subscriptionId, messageId, secrets: [secret], body });
    if (outcome.failure) throw endpointError(outcome.failure === "shutdown" ? "timeout" : outcome.failure);
    // Digests are compared, which prevents a timing attack.
    const isEchoed = (await digestOf(echoIn(outcome.text))) === (await digestOf(challenge));
    if (!isEchoed || outcome.status < 200 || outcome.status > 299) throw endpointError("challenge_failed");
  }

  /** One caller's failures are counted apart too, so that they cannot shut others out of a shared receiver. */
  #count(hostname: string, caller: string | undefined): { count: number }[] {
    const limits = [
      [JSON.stringify([hostname, caller]), UNANSWERED.ofCaller],
      [hostname, UNANSWERED.ofAll],
    ] as const;
    const counters = limits.map(([key, max]) => {
      const counter = this.#unanswered.get(key) ?? { count: 0 };
      this.#unanswered.set(key, counter, { noUpdateTTL: true });
      if (counter.count < max) return counter;
      const data = { limit: "verification", max, retryAfterMs: Math.ceil(this.#unanswered.getRemainingTTL(key)) };
      throw new ProtocolError(
        EventsErrorCode.ResourceExhausted,
        "This host has left too many challenges unanswered",
        data,
      );
    });
    for (const counter of counters) counter.count++;
    return counters;
  }
}

function echoIn(text: string): unknown {
  try {
    return JSON.parse(text).challenge;
  } catch {
    return undefined;
  }
}

const PROBLEMS = {
  connection_refused: "cannot be reached. Its host must have a public address",
  timeout: "did not answer in time",
  tls_error: "has no valid certificate",
  challenge_failed: 'did not answer the verification with a 2xx status and { "challenge": … }',
};

function endpointError(reason: keyof typeof PROBLEMS): ProtocolError {
  return new ProtocolError(EventsErrorCode.CallbackEndpointError, `The callback URL ${PROBLEMS[reason]}`, { reason });
}
