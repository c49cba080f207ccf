// What an adapter builds on. Servers need none of it.
export type { Line, ServerlessHost } from "./backplane/hosting.ts";
export { FetchExchange } from "./fetch/fetch-exchange.ts";
export type { BodyReceiver, Exchange, ReplyHeaders, Sink, SinkListener } from "./http/exchange.ts";
export {
  type MountedEndpoint,
  mount,
  mountServerless,
  type ServerlessEndpoint,
  type ServerlessOptions,
} from "./http/mount.ts";
export { JSON_HEADERS } from "./http/reply.ts";
export { type Binding, type ExchangeHandler, type Runtime, serveOn } from "./http/serve.ts";
export { enableSse } from "./http/sse-transport.ts";
export { MAX_HEAD_BYTES } from "./protocol/mirrored-headers.ts";
export { STREAM_HEADERS } from "./protocol/sse.ts";
export { enableJsonSchema } from "./schema/raw-validator.ts";
export { type RunningWorker, type ServeTasksOptions, serveTasksOn } from "./server/serve-tasks.ts";
export { createLeanServer, enableState } from "./server/server.ts";
export { serveStdioOn } from "./stdio/serve-stdio.ts";
export type { StdioProcess, StdioRuntime } from "./stdio/streams.ts";
export { finishesWithin } from "./util/timers.ts";
