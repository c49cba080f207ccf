export type { RedisBackplaneOptions, RedisClient } from "./options.ts";
export { redisBackplane } from "./redis-backplane.ts";
