// Scripts go whole with EVAL: falling back from EVALSHA would let a later command overtake an earlier one.

/** The keys of a table, in the order in which the scripts take them. */
export const TABLE_PARTS = ["values", "expiry", "order"];

// Time is Redis's own, so replicas need not agree on it. A table that lost a key to `maxmemory` starts afresh.
const OPEN_TABLE = `
local values, expiry, order = KEYS[1], KEYS[2], KEYS[3]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if redis.call('EXISTS', values, expiry, order) % 3 ~= 0 then redis.call('UNLINK', values, expiry, order) end
local function timeLeft(key) return (tonumber(redis.call('ZSCORE', expiry, key)) or 0) - now end
local function valueOf(key) return redis.call('HGET', values, ':' .. key) end
`;

export const GET = `${OPEN_TABLE}
return timeLeft(ARGV[1]) > 0 and valueOf(ARGV[1])`;

export const LIST = `${OPEN_TABLE}
local records = {}
for _, key in ipairs(redis.call('ZRANGE', order, 0, -1)) do
  local left = timeLeft(key)
  if left > 0 then records[#records + 1] = { key, valueOf(key), left } end
end
return records`;

// Each record is dropped once, which pays for the loops. The three keys expire with the last record.
export const PUT = `${OPEN_TABLE}
local key, value, ttl, whenFull, condition, expected = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4], ARGV[7], ARGV[8]
local maxRecords, maxBytes = tonumber(ARGV[5]), tonumber(ARGV[6])
local bytes = tonumber(redis.call('HGET', values, 'bytes')) or 0
local function count() return redis.call('ZCARD', order) end
local function drop(old)
  bytes = bytes - redis.call('HSTRLEN', values, ':' .. old)
  redis.call('HDEL', values, ':' .. old)
  redis.call('ZREM', expiry, old)
  redis.call('ZREM', order, old)
end
local function write()
  local exists = timeLeft(key) > 0
  if condition == 'absent' and exists or condition == 'equal' and valueOf(key) ~= expected then return 'conflict' end
  if whenFull == 'refuse' and not exists and ttl > 0 and (count() >= maxRecords or bytes >= maxBytes) then
    return 'full'
  end
  drop(key)
  if ttl <= 0 then return 'stored' end
  bytes = bytes + #value
  redis.call('HSET', values, ':' .. key, value)
  redis.call('ZADD', expiry, now + ttl, key)
  redis.call('ZADD', order, redis.call('HINCRBY', values, 'writes', 1), key)
  while whenFull == 'evict' and count() > 1 and (count() > maxRecords or bytes > maxBytes) do
    drop(redis.call('ZRANGE', order, 0, 0)[1])
  end
  return 'stored'
end
-- Redis applies maxmemory only to a script's first write, and only to one that could add.
if ttl > 0 then redis.call('HINCRBY', values, 'writes', 0) end
for _, old in ipairs(redis.call('ZRANGEBYSCORE', expiry, '-inf', now)) do drop(old) end
local outcome = write()
local last = redis.call('ZRANGE', expiry, -1, -1, 'WITHSCORES')[2]
if last then
  redis.call('HSET', values, 'bytes', bytes)
  for _, part in ipairs(KEYS) do redis.call('PEXPIREAT', part, string.format('%.0f', last)) end
else
  redis.call('DEL', values)
end
return outcome`;

/** PUBLISH's own count includes whoever watches with a pattern, and they send no receipt. */
export const PUBLISH = `
redis.call('PUBLISH', ARGV[1], ARGV[2])
return redis.call('PUBSUB', 'NUMSUB', ARGV[1])[2]`;

/** Fails on a Redis that is loading, read-only, or closed to scripts or to this prefix. */
export const PROBE = "return redis.call('DEL', KEYS[1])";
