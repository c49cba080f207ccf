/** What `createClient` of the `redis` package returns, from version 5 on. */
export interface RedisClient {
  readonly isOpen: boolean;
  readonly options: unknown;
  duplicate(): unknown;
}

export type RedisBackplaneOptions = {
  /** Begins every key and channel. Default: "tripod:". */
  prefix?: string | undefined;
  /** How long Redis may leave a command unanswered before it counts as down. Default: 2000. */
  timeoutMs?: number | undefined;
} & (
  | {
      /** `redis://user:password@host:port/database`, `rediss://…` for TLS, or `unix:///path`. Undefined throws. */
      url: string | undefined;
      client?: undefined;
    }
  | {
      /** Its settings are copied for connections of the backplane's own. It is never used, changed or closed. */
      client: RedisClient;
      url?: undefined;
    }
);
