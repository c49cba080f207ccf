import { EventEmitter, once } from "node:events";

/** Named counters, by which a case and a handler wait for each other. */
const counts = new Map();
const changes = new EventEmitter().setMaxListeners(0);

export const count = (name) => counts.get(name) ?? 0;

export function mark(name) {
  counts.set(name, count(name) + 1);
  changes.emit(name);
  return count(name);
}

export async function reached(name) {
  if (count(name) === 0) await once(changes, name);
}
