import { type Expiring, ExpiringMap, sizeOf } from "../util/expiring-map.ts";
import type { Measure } from "../util/holdings.ts";
import { hasRoom } from "../util/shares.ts";
import {
  type Backplane,
  type BackplaneConnection,
  type BackplaneEvents,
  type BackplaneRecord,
  type BackplaneTable,
  SMALL_VALUE,
} from "./backplane.ts";

/** The default backplane, for one process. Servers that are given the same one act as replicas. */
export function memoryBackplane(): Backplane {
  const tables = new Map<string, ExpiringMap>();
  const connections = new Set<{ events: BackplaneEvents; channels: Set<string> }>();

  const recordsOf = ({ name }: BackplaneTable): ExpiringMap => {
    if (!tables.has(name)) tables.set(name, new ExpiringMap());
    return tables.get(name) as ExpiringMap;
  };

  return {
    async connect(events): Promise<BackplaneConnection> {
      const self = { events, channels: new Set<string>() };
      connections.add(self);
      return {
        get isAlone(): boolean {
          return connections.size === 1;
        },
        subscribe: async (channel) => void self.channels.add(channel),
        unsubscribe: async (channel) => void self.channels.delete(channel),
        async publish(channel, message) {
          const receivers = [...connections].filter(({ channels }) => channels.has(channel));
          for (const receiver of receivers) receiver.events.message(channel, message);
          return receivers.length;
        },
        get: async (table, key) => recordsOf(table).get(key)?.value,
        list: async (table) => recordsOf(table).list(),
        async put(table, record, expected) {
          const { key, value, ttlMs } = record;
          const records = recordsOf(table);
          let present = records.get(key);
          if (expected !== undefined && expected !== (present?.value ?? null)) return "conflict";
          const bytes = sizeOf(key, value);
          // A record is refused only once all that has expired is dropped.
          while (ttlMs > 0 && !admits(table, records, record, bytes, present)) {
            if (!records.sweep()) return "full";
            present = records.get(key);
          }
          records.replace(present, record, bytes);
          if (table.whenFull === "evict" && ttlMs > 0)
            for (const dropped of records.trim(table.maxRecords, table.maxBytes))
              events.evicted?.(table, { key: dropped.key, holder: dropped.holder });
          return "stored";
        },
        close: async () => void connections.delete(self),
      };
    },
  };
}

/** Whether a table takes a record of that size, in place of `present`. One that evicts must not drop the record itself. */
function admits(
  table: BackplaneTable,
  records: ExpiringMap,
  record: BackplaneRecord,
  bytes: number,
  present: Expiring | undefined,
): boolean {
  const { key, holder = present?.holder } = record;
  if (table.whenFull !== "refuse") return records.wouldKeep(holder, bytes, present, table.maxBytes);
  const held = (measure: Measure): number => (holder === undefined ? 0 : records.heldBy(holder, measure));
  if (present === undefined)
    return (
      hasRoom(table.maxRecords, records.size, held("records"), 1) &&
      hasRoom(table.maxBytes, records.bytes, held("bytes"), bytes)
    );
  if (bytes <= present.bytes || bytes - sizeOf(key, "") <= SMALL_VALUE) return true;
  const takenOver = holder === present.holder ? 0 : present.bytes;
  return hasRoom(table.maxBytes, records.bytes, held("bytes") + takenOver, bytes - present.bytes);
}
