// These checks run at start-up, so that a mistake is named then and not at some later request.
import type { Subscriptions } from "./subscriptions.ts";
import type { Target } from "./target.ts";
import { encode } from "./text.ts";
import type { Wire } from "./wire.ts";

/** Every command that the tables' scripts call, with arguments that leave a missing key missing. */
const TABLE_CALLS = `
  { 'TIME' }, { 'EXISTS', key }, { 'UNLINK', key }, { 'PEXPIREAT', key, 0 },
  { 'HGET', key, '' }, { 'HEXISTS', key, '' }, { 'HSTRLEN', key, '' }, { 'HSCAN', key, 0 }, { 'HDEL', key, '' },
  { 'HSET', key, '', '', 'no value' }, { 'HINCRBY', key, '', 'no number' },
  { 'ZADD', key, 'XX', 0, '' }, { 'ZREM', key, '' }, { 'ZCARD', key }, { 'ZSCORE', key, '' },
  { 'ZRANGE', key, 0, 0 }, { 'ZRANGEBYSCORE', key, 0, 0 }, { 'ZRANGEBYLEX', key, '-', '+' }`;
const PUBLISH_CALLS = "{ 'PUBLISH', channel, '' }, { 'PUBSUB', 'NUMSUB', channel }";
const SHARDED_PUBLISH_CALLS = "{ 'SPUBLISH', channel, '' }";

/** Gives the commands that the ACL refuses. Redis does not name them itself when a script calls them. */
const refusalsOf = (calls: string): string => `
local key, channel = KEYS[1], ARGV[1]
local refused = {}
for _, call in ipairs({ ${calls} }) do
  local reply = redis.pcall(unpack(call))
  local problem = type(reply) == 'table' and reply.err or ''
  if string.find(problem, 'ACL') or string.find(problem, 'permission') or string.find(problem, 'The user') then
    table.insert(refused, call[1] == 'PUBSUB' and 'PUBSUB|NUMSUB' or call[1])
  end
end
return refused`;

/** Hash tags whose slots lie in different parts of a cluster. */
const SCATTERED_TAGS = ["0", "1", "2", "3", "a", "b", "c", "d"];

export async function checkRights(target: Target, commands: Wire, subscriptions: Subscriptions): Promise<void> {
  const channel = target.probeKey;
  await Promise.all([commands.send(["PING"]), subscriptions.subscribe([channel])]);
  await subscriptions.unsubscribe([channel]);
  const script = refusalsOf(`${TABLE_CALLS}, ${target.isCluster ? SHARDED_PUBLISH_CALLS : PUBLISH_CALLS}`);
  const refused = await commands.send<string[]>(["EVAL", script, "1", target.probeKey, channel]);
  if (refused.length === 0) return;
  const grants = refused.map((name) => `+${name.toLowerCase()}`).join(" ");
  throw commands.describe(`this user may not run ${refused.join(", ")}. Add ${grants} to its ACL`);
}

/** One node of a cluster would serve only the tables that happen to lie in its slots. */
export async function checkHoldsEveryKey({ prefix }: Target, commands: Wire): Promise<void> {
  try {
    await Promise.all(SCATTERED_TAGS.map((tag) => commands.send(["UNLINK", encode(`${prefix}{${tag}}:probe`)])));
  } catch (error) {
    if (!/\bMOVED\b/.test((error as Error).message)) throw error;
    throw commands.describe("it is a node of a cluster. Pass { cluster } in place of { url } or { client }");
  }
}

/** Says what is wrong if Redis may evict. A user who may not run INFO goes unwarned. */
export async function evictionWarning(commands: Wire): Promise<string | undefined> {
  const info = String(await commands.send(["INFO", "memory"]).catch(() => ""));
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? "noeviction";
  if (policy === "noeviction" || /^maxmemory:0\s/m.test(info)) return undefined;
  return (
    `Redis at ${commands.node.address} has maxmemory-policy ${policy}. When it is full it will drop tasks, ` +
    "subscriptions and sealing keys without notice. Set maxmemory-policy to noeviction"
  );
}
