import {
  type AuthInfo,
  identityOf,
  type MethodContext,
  ProtocolError,
  type SharedTable,
  TableFullError,
} from "@tripod-mcp/core";
import type { Catalog } from "../catalog.ts";
import { digestOf } from "../digest.ts";
import { EventsErrorCode, forbidden, notFound, unsupportedMode } from "../errors.ts";
import { sinceOf } from "../event.ts";
import type { WebhookSettings } from "../options.ts";
import type { SubscribeParams, UnsubscribeParams } from "../params.ts";
import { Subscription } from "../subscription.ts";
import { type WebhookRecord, webhooksTable, writeOf } from "./records.ts";
import { Scheduler } from "./scheduler.ts";
import { EndpointVerifier } from "./verifier.ts";

interface Started {
  readonly settings: WebhookSettings;
  readonly records: SharedTable<WebhookRecord>;
  readonly verifier: EndpointVerifier;
  readonly scheduler: Scheduler;
}

const TTL_MS = { least: 60_000, usual: 3_600_000 };
const OLD_SECRET_MS = 5 * 60_000;

/** The methods `events/subscribe` and `events/unsubscribe`. */
export class Webhooks {
  readonly #catalog: Catalog;
  readonly #settings: WebhookSettings | undefined;
  #starting: Promise<Started> | undefined;

  /** With no settings, webhooks are off. */
  constructor(catalog: Catalog, settings: WebhookSettings | undefined) {
    this.#catalog = catalog;
    this.#settings = settings;
  }

  async start(): Promise<void> {
    this.#starting = this.#settings && this.#start(this.#settings);
    await this.#starting;
  }

  async stop(): Promise<void> {
    await (await this.#starting)?.scheduler.stop();
    this.#starting = undefined;
  }

  async subscribe(params: SubscribeParams, ctx: MethodContext): Promise<object> {
    const { mode = "webhook", url, secret } = params.delivery;
    const id = await idOf(params, ctx);
    if (mode !== "webhook") throw unsupportedMode(mode);
    const { terms } = await Subscription.open(this.#catalog, "webhook", params, ctx);
    const { settings, records, verifier, scheduler } = await this.#started();
    const { host } = this.#catalog;
    const request = await ctx.save({ name: terms.name, arguments: terms.arguments });
    // Access is checked from the saved request, as at delivery, so that a check which needs the live one fails now.
    const saved = new Subscription(this.#catalog, terms, request.tenant, () => host.restore(request));
    await saved.check();
    const expiresAt = Date.now() + lifetimeOf(params.ttlMs, ctx.auth as AuthInfo, settings);
    const secretDigest = await digestOf(secret);
    const granted = { secret: await host.seal(secret), secretDigest, request, caller: ctx.caller, expiresAt };

    let truncated = false;
    let fresh: WebhookRecord | undefined;
    const upsert = (): Promise<WebhookRecord | undefined> =>
      records.update(id, (present) => {
        if (present === undefined) return fresh && writeOf(fresh);
        const { progress, abandonedTold } = present;
        const isRotated = present.secretDigest !== secretDigest;
        const retired = isRotated ? { secret: present.secret, until: Date.now() + OLD_SECRET_MS } : present.retired;
        truncated = progress.abandoned > abandonedTold;
        return writeOf({ ...present, ...granted, retired, abandonedTold: progress.abandoned });
      });
    try {
      let record = await upsert();
      if (record === undefined) {
        const cursor = params.cursor ?? null;
        const since = cursor === null ? undefined : sinceOf(params.maxAgeMs);
        const start = await saved.read({ cursor, since });
        await verifier.verify({ url, subscriptionId: id, secret }, ctx);
        truncated = start.truncated;
        const progress = { cursor: start.from, lastDeliveryAt: null, lastError: null, abandoned: 0 };
        fresh = {
          ...granted,
          nonce: crypto.randomUUID(),
          terms,
          url,
          since,
          owner: await scheduler.becomeOwner(),
          progress,
          abandonedTold: 0,
        };
        record = (await upsert()) as WebhookRecord;
      }
      await scheduler.changed(id, record);
      const { cursor, lastDeliveryAt, lastError, failedSince } = record.progress;
      const deliveryStatus = fresh
        ? undefined
        : { active: true, lastDeliveryAt: lastDeliveryAt ?? undefined, lastError, failedSince };
      return { id, refreshBefore: new Date(expiresAt).toISOString(), cursor, truncated, deliveryStatus };
    } catch (error) {
      if (!(error instanceof TableFullError)) throw error;
      const data = { limit: "subscriptions", max: settings.maxSubscriptions };
      throw new ProtocolError(EventsErrorCode.ResourceExhausted, "No room for more of this caller's webhooks", data);
    }
  }

  /** A caller who has lost access to the event type can still unsubscribe. */
  async unsubscribe(params: UnsubscribeParams, ctx: MethodContext): Promise<void> {
    const id = await idOf(params, ctx);
    const type = this.#catalog.get(params.name);
    if (type && this.#catalog.isVisible(type, ctx)) type.input.checkHeaders(params.arguments, ctx);
    const { records, scheduler } = await this.#started();
    const record = await records.get(id);
    if (record === undefined) throw notFound("subscription");
    await records.delete(id);
    await scheduler.changed(id, record);
  }

  async #start(settings: WebhookSettings): Promise<Started> {
    // The sender is loaded only now, since poll and push need nothing of Node's.
    const { Sender } = await import("./sender.ts");
    const catalog = this.#catalog;
    const sender = new Sender(catalog.host, settings);
    const records = webhooksTable(catalog.host, settings);
    const scheduler = new Scheduler({ catalog, settings, records, sender });
    await scheduler.start();
    return { settings, records, scheduler, verifier: new EndpointVerifier(catalog.host, settings, sender) };
  }

  #started(): Promise<Started> {
    return this.#starting ?? Promise.reject(unsupportedMode("webhook"));
  }
}

async function idOf(params: UnsubscribeParams, { auth, tenant }: MethodContext): Promise<string> {
  if (auth === undefined) throw forbidden("a webhook needs an authenticated caller");
  return `sub_${await digestOf(identityOf(auth), tenant, params.delivery.url, params.name, params.arguments ?? {})}`;
}

/** Returns a subscription's lifetime. It ends when the token does, so that a refresh proves that the caller still has a valid one. */
function lifetimeOf(wanted: number | null | undefined, auth: AuthInfo, { maxTtlMs }: WebhookSettings): number {
  const asked = wanted === undefined ? TTL_MS.usual : (wanted ?? Infinity);
  return Math.min(Math.max(Math.min(asked, auth.expiresAt * 1000 - Date.now()), TTL_MS.least), maxTtlMs);
}
