import type { Channels } from "../backplane/channels.ts";
import { Table, type Write } from "../backplane/table.ts";
import type { Call } from "../dispatch/call.ts";
import type { Limits } from "../dispatch/limits.ts";
import { randomId } from "../util/bytes.ts";
import { sessionKey, sessionKeyOf } from "./session-key.ts";

/** The resources that one session subscribes to. */
export interface SubscriptionList {
  /** The id stays as the list is edited, so a list that was lost and begun again can be told from the original. */
  readonly id: string;
  readonly uris: readonly string[];
}

/** A message to a session's notification stream. One with no field tells it to read its subscriptions again. */
export interface StreamMessage {
  /** The id of a stream that has replaced the others. */
  readonly opened?: string;
  readonly unsubscribed?: string;
  /** The stored list was evicted, so the stream's own copy is now the only one. */
  readonly isEvicted?: boolean;
}

/** A record holds the list's id as its first entry, which a replica of an earlier release takes for a URI that never changes. */
const ID_ENTRY = /^#list:([\w-]{12})$/;

/** Stores each session's subscriptions, and carries messages about them to its notification stream on any replica. */
export class Subscriptions {
  readonly #channels: Channels;
  readonly #limits: Limits;
  readonly #isAuthOptional: boolean;
  readonly #table: Table<readonly string[]>;

  /** `endSession` is called for a session whose list is evicted while it has no stream to keep a copy. */
  constructor(
    channels: Channels,
    limits: Limits,
    isAuthOptional: boolean,
    endSession: (key: string, holder: string | undefined) => Promise<void>,
  ) {
    this.#channels = channels;
    this.#limits = limits;
    this.#isAuthOptional = isAuthOptional;
    const tellOfEviction = async (key: string, holder: string | undefined): Promise<void> => {
      const message: StreamMessage = { isEvicted: true };
      if (!(await channels.send(this.channelOf(key), message))) await endSession(key, holder);
    };
    this.#table = new Table(channels.backplane, ["subscriptions"], {
      maxRecords: limits.sessions,
      contents: "subscriptions of sessions (limits.sessions)",
      onEvicted: (key, holder) => channels.backplane.inBackground(tellOfEviction(key, holder)),
    });
  }

  /** Names the channel on which a session's notification stream listens. */
  channelOf(key: string): string {
    return this.#channels.backplane.name("feed", key);
  }

  /** Sends a message to the session's stream, and resolves once the stream has acted on it. */
  async tellStream(key: string, message: StreamMessage): Promise<void> {
    await this.#channels.request(this.channelOf(key), message);
  }

  async get(key: string): Promise<SubscriptionList | undefined> {
    const record = await this.#table.get(key);
    return record && decode(record);
  }

  /** Changes a list atomically and renews it, unless `change` returns undefined. */
  async update(
    key: string,
    holder: string | undefined,
    change: (stored: SubscriptionList | undefined) => SubscriptionList | undefined,
  ): Promise<void> {
    await this.#table.update(key, (record): Write<readonly string[]> | undefined => {
      const list = change(record && decode(record));
      return list && { data: [`#list:${list.id}`, ...list.uris], ttlMs: this.#limits.sessionIdleMs, holder };
    });
  }

  delete(key: string): Promise<void> {
    return this.#table.delete(key);
  }

  /** Gives a session that has signed in its anonymous subscriptions. Their stream is closed, to be opened with the token. */
  async takeOverAnonymous(call: Call): Promise<void> {
    const { client, sender, caller } = call;
    if (!this.#isAuthOptional || sender.auth === undefined || client.session === undefined) return;
    const anonymousKey = sessionKey(client.session, undefined);
    await this.tellStream(anonymousKey, { opened: "" });
    const anonymous = await this.get(anonymousKey);
    if (anonymous === undefined) return;
    await this.update(sessionKeyOf(call), caller, (stored) => {
      const uris = [...new Set([...(stored?.uris ?? []), ...anonymous.uris])];
      return { id: anonymous.id, uris: uris.slice(0, this.#limits.subscriptions) };
    });
    await this.delete(anonymousKey);
  }
}

export function newList(uris: readonly string[]): SubscriptionList {
  return { id: randomId(9), uris };
}

/** A record of an earlier release has no id, and gets one when it is next written. */
function decode(record: readonly string[]): SubscriptionList {
  const id = ID_ENTRY.exec(record[0] ?? "")?.[1];
  return id === undefined ? newList(record) : { id, uris: record.slice(1) };
}
