import type { Client } from "./client.ts";

/** The commands that queues and workers use, by the least number of arguments that each takes. */
const COMMANDS = {
  1: "del exists get hgetall incr llen persist pttl scard smembers zcard zpopmin",
  2: "bzpopmin evalsha hdel hexists hget hmget lpos lpush pexpire rpoplpush sadd set srem zrem zscore",
  3: "hincrby hmset hset lrange lrem ltrim xtrim zadd zrange zrangebyscore zremrangebyrank zremrangebyscore zrevrange zrevrangebyscore",
  4: "xadd",
};

// This script asks which of the commands the user may not run, and runs none. Redis 6 has no way to ask.
const REFUSED = `
local refused, key = {}, KEYS[1]
for count, names in ipairs(redis.acl_check_cmd and ARGV or {}) do
  for name in string.gmatch(names, '%S+') do
    local isKnown, isAllowed = pcall(redis.acl_check_cmd, name, unpack({ key, key, key, key }, 1, count))
    if isKnown and not isAllowed then table.insert(refused, '+' .. name) end
  end
end
return refused`;

/** A right that is missing would show only when a task is queued, or its worker dies, and the task would wait for ever. */
export async function checkRights(client: Client, key: string): Promise<void> {
  const refused = (await client.eval(REFUSED, 1, key, ...Object.values(COMMANDS))) as string[];
  if (refused.length > 0)
    throw new Error(`BullMQ cannot use its Redis: this user lacks rights. Add ${refused.join(" ")} to its ACL`);
}
