import { type Lease, type SharedTable, TableFullError } from "@tripod-mcp/core";
import { Alarm } from "../alarm.ts";
import type { Catalog } from "../catalog.ts";
import { digestOf } from "../digest.ts";
import { isRefusal } from "../errors.ts";
import type { WebhookSettings } from "../options.ts";
import { Subscription } from "../subscription.ts";
import { type Message, Outbox } from "./outbox.ts";
import { type Progress, type WebhookRecord, writeOf } from "./records.ts";
import type { Outcome, Sender } from "./sender.ts";

export interface DelivererParts {
  readonly catalog: Catalog;
  readonly settings: WebhookSettings;
  readonly records: SharedTable<WebhookRecord>;
  readonly sender: Sender;
  readonly lease: Lease;
  /** Runs `work` when the caller has a connection to spare for the record's receiver. */
  inTurn(record: WebhookRecord, work: () => Promise<void>): Promise<void>;
}

/** Past this many unsettled messages, further events wait in the history. */
const MAX_UNSETTLED = 100;
/** A cursor that moved only past events that did not match is stored this much later. */
const SAVE_AFTER_MS = 5000;
/** A quiet subscription's access is checked this often. */
const IDLE_MS = 60_000;
const RETRY_MS = { first: 500, longest: 30_000 };
/** Retries stop this long after their delays would have run out, since a receiver that times out slows them down. */
const RETRY_SLACK_MS = 4 * 60_000;
/** These statuses, Gone and Content Too Large, are never retried. */
const FINAL_STATUSES = [410, 413];
/** A receiver answers with one of these until the reply to `events/subscribe` has reached it. */
const NOT_READY_STATUSES = [425, 503];

/** Delivers one subscription's events, one request at a time, for as long as its record names this replica. */
export class Deliverer {
  readonly nonce: string;
  readonly #id: string;
  readonly #parts: DelivererParts;
  readonly #subscription: Subscription;
  readonly #outbox: Outbox;
  readonly #alarm = new Alarm();
  #record: WebhookRecord;
  #status: Omit<Progress, "cursor" | "settled">;
  #syncAt: number;
  #readAt = 0;
  #pausedUntil = 0;
  /** The client's `maxAgeMs` bounds only the replay, so this is cleared once reading has caught up. */
  #since: number | undefined;
  #state: "delivering" | "terminating" | "over" = "delivering";

  constructor(parts: DelivererParts, id: string, record: WebhookRecord) {
    this.nonce = record.nonce;
    this.#id = id;
    this.#parts = parts;
    this.#record = record;
    this.#status = record.progress;
    this.#since = record.since;
    this.#outbox = new Outbox(record.progress);
    this.#syncAt = this.#expiry;
    this.#subscription = new Subscription(parts.catalog, record.terms, record.request.tenant, () =>
      parts.catalog.host.restore(this.#record.request),
    );
  }

  get isOver(): boolean {
    return this.#state === "over";
  }

  /** Has the deliverer read its record again, since that has changed. */
  recheck(): void {
    this.#syncAt = 0;
    this.#alarm.ring();
  }

  /** Starts no further request. `run` resolves once the one under way has ended and the progress is stored. */
  stop(): void {
    this.#state = "over";
    this.#alarm.ring();
  }

  async run(): Promise<void> {
    const { catalog } = this.#parts;
    const wake = (): void => {
      this.#readAt = 0;
      this.#alarm.ring();
    };
    for (let failures = 0; this.#state !== "over"; ) {
      try {
        await this.#subscription.follow(wake);
        await this.#step().catch((error: unknown) => this.#terminate(error));
        failures = 0;
      } catch (error) {
        if (failures === 0) catalog.host.explain(error);
        await this.#alarm.sleep(Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.longest));
      }
    }
    this.#subscription.unfollow();
    if (this.#isUnsaved) await this.#sync();
  }

  /** Does the one thing that is most due, or sleeps until something is. */
  async #step(): Promise<void> {
    const now = performance.now();
    const message = this.#outbox.next;
    const isDelivering = this.#state === "delivering";
    const syncAt = isDelivering ? this.#syncAt : Infinity;
    const readAt = isDelivering && this.#outbox.size < MAX_UNSETTLED ? this.#readAt : Infinity;
    const sendAt = message ? Math.max(message.dueAt, this.#pausedUntil) : Infinity;
    if (message && sendAt <= now) await this.#parts.inTurn(this.#record, () => this.#attempt(message));
    else if (syncAt <= now) await this.#sync();
    else if (readAt <= now) await this.#read();
    else if (isDelivering || message) await this.#alarm.sleep(Math.min(sendAt, syncAt, readAt, now + IDLE_MS) - now);
    else this.stop();
  }

  async #read(): Promise<void> {
    const outbox = this.#outbox;
    this.#readAt = Infinity;
    let restMs = 0;
    try {
      const cursor = outbox.end;
      const batch = await this.#subscription.read({ cursor, since: this.#since });
      if (batch.truncated) outbox.add(await this.#messageId("gap_", cursor), { type: "gap" }, batch.from);
      for (const entry of batch.entries) {
        if (outbox.size >= MAX_UNSETTLED) return;
        if (await this.#subscription.wants(entry))
          outbox.add(await this.#messageId("", entry.position), entry, entry.cursor);
        else outbox.skipTo(entry.cursor);
      }
      outbox.skipTo(batch.cursor);
      if (batch.hasMore) return;
      this.#since = undefined;
      outbox.caughtUp();
      restMs = this.#subscription.sourcePollMs ?? IDLE_MS;
    } finally {
      // If an event came during the read, `#readAt` is zero already, and must stay so.
      this.#readAt = Math.min(this.#readAt, performance.now() + restMs);
      if (this.#isUnsaved) this.#syncAt = Math.min(this.#syncAt, performance.now() + SAVE_AFTER_MS);
    }
  }

  /** A message has the same id on a replica that takes over, so that the receiver can drop what it is sent twice. */
  async #messageId(prefix: string, position: string): Promise<string> {
    return `msg_${prefix}${await digestOf(this.nonce, prefix, position)}`;
  }

  async #attempt(message: Message): Promise<void> {
    // The record is read first, so that nothing is sent after an unsubscribe, with an old secret, or after a takeover.
    if (this.#state === "delivering") await this.#parts.lease.hold().then(() => this.#sync());
    const secrets = await this.#secrets();
    const body = this.#state === "over" ? undefined : await this.#bodyOf(message);
    if (this.#state === "over") return;
    this.#syncAt = 0;
    if (body === undefined) return this.#outbox.settle(message);
    message.firstTriedAt ??= performance.now();
    const post = { url: this.#record.url, subscriptionId: this.#id, messageId: message.id, secrets, body };
    this.#recordOutcome(message, await this.#parts.sender.post(post));
  }

  #secrets(): Promise<string[]> {
    const { secret, retired } = this.#record;
    const sealed = retired && retired.until > Date.now() ? [secret, retired.secret] : [secret];
    return Promise.all(sealed.map((each) => this.#parts.catalog.host.unseal(each)));
  }

  async #bodyOf(message: Message): Promise<object | undefined> {
    const { content } = message;
    const cursor = this.#outbox.cursorFor(message);
    if ("type" in content) return content.type === "gap" ? { ...content, cursor } : content;
    const occurrence = await this.#subscription.occurrenceOf(content);
    return occurrence && { ...occurrence, cursor };
  }

  #recordOutcome(message: Message, { status = 0, failure }: Outcome): void {
    const { abandoned, failedSince, lastDeliveryAt } = this.#status;
    const time = new Date().toISOString();
    if (status >= 200 && status <= 299) {
      this.#status = { lastDeliveryAt: time, lastError: null, abandoned };
      this.#outbox.settle(message);
      return;
    }
    // A request that a shutdown cut short is not the receiver's failure.
    if (failure === "shutdown") return;
    const { retryDelaysMs } = this.#parts.settings;
    const delayMs = retryDelaysMs[message.attempts++];
    const now = performance.now();
    const deadline = retryDelaysMs.reduce((sum, ms) => sum + ms, (message.firstTriedAt ?? now) + RETRY_SLACK_MS);
    const isFirst = lastDeliveryAt === null && failedSince === undefined;
    const isRefused = FINAL_STATUSES.includes(status);
    const isExhausted = delayMs === undefined || now + delayMs > deadline;
    if (isRefused || isExhausted) this.#outbox.settle(message);
    // The first delivery can overtake the reply to `events/subscribe`. The others wait for its retry, and so keep their order.
    else if (isFirst && NOT_READY_STATUSES.includes(status)) this.#pausedUntil = now + delayMs;
    else message.dueAt = now + delayMs;
    this.#status = {
      lastDeliveryAt,
      lastError: failure ?? (status >= 500 ? "http_5xx" : "http_4xx"),
      failedSince: failedSince ?? time,
      abandoned: abandoned + Number(isExhausted && !isRefused),
    };
  }

  /** Stores the progress and reloads the record. The deliverer stops if the record is gone, or is another replica's. */
  async #sync(): Promise<void> {
    const { records } = this.#parts;
    const progress = this.#progress;
    this.#syncAt = Infinity;
    try {
      const record = await records
        .update(this.#id, (present) =>
          this.#owns(present) && !isSame(present.progress, progress) ? writeOf({ ...present, progress }) : undefined,
        )
        .catch((error: unknown) => (error instanceof TableFullError ? records.get(this.#id) : Promise.reject(error)));
      if (this.#owns(record) && record.expiresAt > Date.now()) this.#record = record;
      else this.stop();
      this.#syncAt = Math.min(this.#syncAt, this.#expiry);
    } catch (error) {
      this.#syncAt = 0;
      throw error;
    }
  }

  /** Ends the subscription if the error is a refusal, and tells the receiver why. */
  async #terminate(cause: unknown): Promise<void> {
    if (!isRefusal(cause)) throw cause;
    let isOwned = false;
    await this.#parts.records.update(this.#id, (present) => {
      isOwned = this.#owns(present);
      return present && isOwned ? { data: present, ttlMs: 0 } : undefined;
    });
    if (!isOwned || this.#state === "over") return this.stop();
    this.#state = "terminating";
    this.#outbox.clear();
    const error = this.#parts.catalog.host.explain(cause);
    this.#outbox.add(await this.#messageId("terminated_", ""), { type: "terminated", error }, this.#outbox.end);
  }

  #owns(record: WebhookRecord | undefined): record is WebhookRecord {
    return record?.nonce === this.nonce && record.owner === this.#record.owner;
  }

  get #progress(): Progress {
    return { ...this.#status, ...this.#outbox.progress };
  }

  get #isUnsaved(): boolean {
    return !isSame(this.#record.progress, this.#progress);
  }

  /** The time at which the subscription expires, by `performance.now()`. */
  get #expiry(): number {
    return performance.now() + this.#record.expiresAt - Date.now();
  }
}

function isSame(a: Progress, b: Progress): boolean {
  const fields = ["cursor", "lastDeliveryAt", "lastError", "abandoned"] as const;
  return fields.every((field) => a[field] === b[field]) && a.settled?.join() === b.settled?.join();
}
