import type { MethodContext } from "@tripod-mcp/core";
import { Alarm } from "./alarm.ts";
import type { Catalog } from "./catalog.ts";
import { isRefusal } from "./errors.ts";
import { type Batch, sinceOf } from "./event.ts";
import type { StreamParams } from "./params.ts";
import { Subscription } from "./subscription.ts";

const SUBSCRIPTION_ID = "io.modelcontextprotocol/subscriptionId";

const HEARTBEAT_MS = { least: 1000, usual: 30_000, most: 55_000 };
const CATCH_UP_MS = { first: 5, longest: 250 };
const RETRY_MS = { first: 500, longest: 30_000 };

/** The method `events/stream`. It keeps only a cursor, so a client that reads slowly costs no memory and delays nobody. */
export class Push {
  readonly #catalog: Catalog;
  readonly #subscription: Subscription;
  readonly #ctx: MethodContext;
  readonly #heartbeatMs: number;
  readonly #alarm = new Alarm();
  #cursor: string | null;
  /** The client's `maxAgeMs` bounds only the replay, so this is cleared once the stream has caught up. */
  #since: number | undefined;
  /** The first batch is read before the stream opens, so that a refusal is the reply to the request. */
  #first: Batch | undefined;
  #sentAt = 0;
  #heartbeat: ReturnType<typeof setTimeout> | undefined;
  #isOver = false;

  static async serve(catalog: Catalog, params: StreamParams, ctx: MethodContext): Promise<object> {
    const subscription = await Subscription.open(catalog, "push", params, ctx);
    return new Push(catalog, subscription, params, ctx).#open();
  }

  private constructor(catalog: Catalog, subscription: Subscription, params: StreamParams, ctx: MethodContext) {
    this.#catalog = catalog;
    this.#subscription = subscription;
    this.#ctx = ctx;
    this.#cursor = params.cursor ?? null;
    this.#since = this.#cursor === null ? undefined : sinceOf(params.maxAgeMs);
    const wanted = Math.round(params.heartbeatMs ?? HEARTBEAT_MS.usual);
    this.#heartbeatMs = Math.min(Math.max(wanted, HEARTBEAT_MS.least), HEARTBEAT_MS.most);
  }

  async #open(): Promise<object> {
    const following = this.#subscription.follow(this.#alarm.ring);
    this.#ctx.defer(() => {
      this.#isOver = true;
      clearTimeout(this.#heartbeat);
      this.#subscription.unfollow();
      this.#alarm.ring();
    });
    await following;
    this.#first = await this.#read();
    const result = { _meta: { [SUBSCRIPTION_ID]: this.#ctx.id } };
    const ended = this.#ctx.keepOpen(result);
    this.#activate(this.#first);
    this.#beat();
    return Promise.race([ended, this.#run().then(() => result)]);
  }

  async #run(): Promise<void> {
    for (let failures = 0; !this.#isOver; ) {
      try {
        const state = await this.#deliver();
        failures = 0;
        if (state === "behind") await this.#waitForReader();
        else if (state === "caught-up") await this.#alarm.sleep(this.#subscription.sourcePollMs);
      } catch (error) {
        if (this.#isOver) return;
        if (isRefusal(error)) return this.#send("terminated", { error: this.#catalog.host.explain(error) });
        if (failures === 0) this.#send("error", { error: this.#catalog.host.explain(error) });
        await this.#alarm.sleep(Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.longest));
      }
    }
  }

  #read(): Promise<Batch> {
    return this.#subscription.read({ cursor: this.#cursor, since: this.#since });
  }

  async #deliver(): Promise<"behind" | "more" | "caught-up"> {
    const batch = this.#first ?? (await this.#read());
    if (batch.truncated && batch !== this.#first) this.#activate(batch);
    this.#first = undefined;
    for (const entry of batch.entries) {
      if (this.#ctx.isBehind || this.#isOver) return "behind";
      const occurrence = await this.#subscription.occurrenceOf(entry);
      if (occurrence) this.#send("event", { ...occurrence, cursor: entry.cursor }, occurrence._meta);
      this.#cursor = entry.cursor;
    }
    this.#cursor = batch.cursor;
    if (batch.hasMore) return "more";
    this.#since = undefined;
    return "caught-up";
  }

  async #waitForReader(): Promise<void> {
    for (let ms = CATCH_UP_MS.first; this.#ctx.isBehind && !this.#isOver; ms = Math.min(2 * ms, CATCH_UP_MS.longest))
      await this.#alarm.sleep(ms);
  }

  #activate({ from, truncated }: Batch): void {
    this.#cursor = from;
    this.#send("active", { cursor: from, truncated, heartbeatMs: this.#heartbeatMs });
  }

  readonly #beat = (): void => {
    if (this.#isOver) return;
    if (performance.now() - this.#sentAt >= this.#heartbeatMs) {
      if (this.#ctx.isBehind) this.#sentAt = performance.now();
      else this.#send("heartbeat", { cursor: this.#cursor });
      // Reading checks access, so a quiet stream is made to read too. A stream on a source reads every `pollMs` anyway.
      if (this.#subscription.sourcePollMs === undefined) this.#alarm.ring();
    }
    this.#heartbeat = setTimeout(this.#beat, this.#sentAt + this.#heartbeatMs - performance.now());
  };

  #send(kind: string, params: object, meta?: object): void {
    this.#sentAt = performance.now();
    const _meta = { ...meta, [SUBSCRIPTION_ID]: this.#ctx.id };
    this.#ctx.notify(`notifications/events/${kind}`, { ...params, _meta }, { isEssential: true });
  }
}
