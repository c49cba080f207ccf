// This entry holds what an adapter for a runtime builds on. A server needs none of it.
export type { ServerlessHost, Subscriber, SubscriberEvents } from "./features/serverless/host.ts";
export { mountServerless, type ServerlessEndpoint, type ServerlessOptions } from "./features/serverless/isolate.ts";
export { type RunningWorker, type ServeTasksOptions, serveTasksOn } from "./features/tasks/serve-tasks.ts";
export { MAX_HEAD_BYTES } from "./protocol/mirrored-headers.ts";
export { STREAM_HEADERS } from "./protocol/sse.ts";
export { FetchExchange, headersInitOf } from "./transports/fetch/fetch-exchange.ts";
export { toFetchHandlerOn } from "./transports/fetch/fetch-handler.ts";
export type { BodyReceiver, Exchange, ReplyHeaders, Sink, SinkListener } from "./transports/http/exchange.ts";
export { type Mounted, type MountedEndpoint, mount } from "./transports/http/mount.ts";
export { JSON_HEADERS } from "./transports/http/reply.ts";
export { type Binding, type ExchangeHandler, type Runtime, serveOn } from "./transports/http/serve.ts";
export { serveStdioOn } from "./transports/stdio/serve-stdio.ts";
export type { StdioProcess, StdioRuntime } from "./transports/stdio/streams.ts";
export type { Decoded } from "./util/bytes.ts";
