import assert from "node:assert/strict";

const READ = {
  hash: ["HGETALL"],
  zset: ["ZRANGE", "0", "-1", "WITHSCORES"],
  list: ["LRANGE", "0", "-1"],
  set: ["SMEMBERS"],
  string: ["GET"],
  stream: ["XRANGE", "-", "+"],
};
const pairsOf = (flat) => flat.flatMap((name, index) => (index % 2 ? [] : [[name, flat[index + 1]]]));

/** All that a Redis holds, as JSON. Unlike an RDB file it can be read, and loads into any version. */
export async function dumpOf(redis) {
  const keys = {};
  for (const key of (await redis.command("KEYS", "*")).sort()) {
    const type = await redis.command("TYPE", key);
    assert(Object.hasOwn(READ, type), `${key} is a ${type}`);
    const [command, ...args] = READ[type];
    const read = await redis.command(command, key, ...args);
    const entries = type === "hash" || type === "zset" ? Object.fromEntries(pairsOf(read)) : read;
    keys[key] = { type, expiresAt: await redis.command("PEXPIRETIME", key), entries };
  }
  return keys;
}

/** Loads a dump, with the times on Redis's clock moved on by `laterMs`. */
export async function restore(redis, keys, laterMs) {
  for (const [key, { type, expiresAt, entries }] of Object.entries(keys)) {
    const shift = key.endsWith(":expiry") ? laterMs : 0;
    const scored = () => Object.entries(entries).flatMap(([member, score]) => [`${Number(score) + shift}`, member]);
    const writes = {
      hash: () => [["HSET", key, ...Object.entries(entries).flat()]],
      zset: () => [["ZADD", key, ...scored()]],
      list: () => [["RPUSH", key, ...entries]],
      set: () => [["SADD", key, ...entries]],
      string: () => [["SET", key, entries]],
      stream: () => entries.map(([id, fields]) => ["XADD", key, id, ...fields]),
    };
    for (const write of writes[type]()) await redis.command(...write);
    if (expiresAt > 0) await redis.command("PEXPIREAT", key, `${expiresAt + laterMs}`);
  }
}
