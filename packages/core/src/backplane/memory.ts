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
    const records = tables.get(name) ?? new ExpiringMap();
    tables.set(name, records);
    return records;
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
          const { key, value, ttlMs, holder } = record;
          const records = recordsOf(table);
          if (expected !== undefined && expected !== (records.get(key)?.value ?? null)) return "conflict";
          if (ttlMs > 0 && !admits(table, records, record)) return "full";
          records.set(key, value, ttlMs, holder);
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

/** Whether a table takes this record. Records that have expired are dropped first. */
function admits(table: BackplaneTable, records: ExpiringMap, record: BackplaneRecord): boolean {
  const rule = table.whenFull === "refuse" ? fitsShare : outlastsEviction;
  do {
    if (rule(table, records, record, records.get(record.key))) return true;
  } while (records.sweep());
  return false;
}

function fitsShare(table: BackplaneTable, records: ExpiringMap, record: BackplaneRecord, present?: Expiring): boolean {
  const { key, value, holder = present?.holder } = record;
  const held = (measure: Measure): number => (holder === undefined ? 0 : records.heldBy(holder, measure));
  const bytes = sizeOf(key, value);
  if (present === undefined)
    return (
      hasRoom(table.maxRecords, records.size, held("records"), 1) &&
      hasRoom(table.maxBytes, records.bytes, held("bytes"), bytes)
    );
  if (bytes - sizeOf(key, "") <= SMALL_VALUE || bytes <= present.bytes) return true;
  const takenOver = holder === present.holder ? 0 : present.bytes;
  return hasRoom(table.maxBytes, records.bytes, held("bytes") + takenOver, bytes - present.bytes);
}

function outlastsEviction(
  table: BackplaneTable,
  records: ExpiringMap,
  record: BackplaneRecord,
  present?: Expiring,
): boolean {
  const { key, value, holder = present?.holder } = record;
  return records.wouldKeep(holder, sizeOf(key, value), present, table.maxBytes);
}
