export {
  type Finding,
  type JsonSchema,
  portableSchema,
  type Schema,
  toolFindings,
} from "@tripod-mcp/schema";
export { type ApiKey, apiKeyVerifier } from "./auth/api-key-verifier.ts";
export type { AuthOptions, BuiltInVerifier, TokenRequest, Verifier, VerifyContext } from "./auth/options.ts";
export type {
  Backplane,
  BackplaneConnection,
  BackplaneEvents,
  BackplaneRecord,
  BackplaneTable,
} from "./backplane/backplane.ts";
export type { Receipts, RequestOptions } from "./backplane/channels.ts";
export { memoryBackplane } from "./backplane/memory.ts";
export { type Row, TableFullError, type TableOptions, type Write } from "./backplane/table.ts";
export { createServer, type ServerOptions } from "./create-server.ts";
export type { CallEntry, CallOutcome } from "./dispatch/auditor.ts";
export type { Limits } from "./dispatch/limits.ts";
export type { ErrorReport } from "./dispatch/reporter.ts";
export { type CompiledSchema, compileSchema } from "./extensions/compile-schema.ts";
export type {
  Extension,
  ExtensionContext,
  ExtensionHost,
  ExtensionMethod,
  ListenFilter,
  MethodContext,
  SharedChannel,
  SharedTable,
} from "./extensions/extension.ts";
export type { ExtensionHttp, HttpContext, PublicHttpContext } from "./extensions/http.ts";
export type { Lease, LeaseOptions } from "./extensions/lease.ts";
export type { SavedRequest } from "./extensions/saved-request.ts";
export type { Sealed } from "./extensions/vault.ts";
export type { JwtVerifierOptions } from "./features/jwt/jwt-options.ts";
export { jwtVerifier } from "./features/jwt/jwt-verifier.ts";
export type { TelemetryOptions } from "./features/otel/telemetry.ts";
export type { ServerCardOptions } from "./features/server-card/feature.ts";
export type { TaskEngine, TaskEngineHost, TaskJob, TaskQueue, TaskWorker } from "./features/tasks/engine.ts";
export type {
  AuthInfo,
  Context,
  Environment,
  FormAnswer,
  FormQuestion,
  MaybeAuth,
  MaybeTenant,
  RequestContext,
  RequestInfo,
  UrlAnswer,
  UrlQuestion,
  WithClaims,
} from "./items/context.ts";
export { identityOf } from "./items/identity.ts";
export type { Access, ListKind } from "./items/item.ts";
export type { PromptDefinition, PromptHandler } from "./items/prompt.ts";
export type { Quota } from "./items/quota.ts";
export type { ReadResult, ResourceDefinition, ResourceHandler } from "./items/resource.ts";
export type { TemplateVariables } from "./items/template-variables.ts";
export type { Completer } from "./items/text-input.ts";
export type { ToolDefinition, ToolHandler } from "./items/tool.ts";
export { type ToolOutput, toolResult } from "./items/tool-result.ts";
export { UriTemplate } from "./items/uri-template.ts";
export type {
  Around,
  AroundContext,
  Middleware,
  MiddlewareContext,
  Next,
  Ran,
  RunningItem,
} from "./items/wrappers.ts";
export type { QuestionKind } from "./protocol/capabilities.ts";
export { ProtocolError, ToolError } from "./protocol/errors.ts";
export { ErrorCode } from "./protocol/rejections.ts";
export { type Era, PROTOCOL_VERSIONS, type ProtocolVersion } from "./protocol/revisions.ts";
export type {
  Annotations,
  CacheHints,
  ClientCapabilities,
  ContentBlock,
  EmbeddedResource,
  Icon,
  Implementation,
  LogLevel,
  MediaContent,
  PromptMessage,
  PromptResult,
  Resource,
  ResourceContents,
  ResourceLink,
  Result,
  Root,
  SamplingMessage,
  SamplingRequest,
  SamplingResult,
  TextContent,
  ToolAnnotations,
  ToolResult,
} from "./protocol/types.ts";
export { type Defined, definePrompt, defineRelayedTool, defineResource, defineTool } from "./registry/define.ts";
export {
  createModule,
  type IncludeOptions,
  type Module,
  type ModuleOptions,
  type Registered,
  type Registration,
} from "./registry/module.ts";
export { UnavailableError } from "./registry/outages.ts";
export type { Announcer, ChangeOptions, ItemSource, Provider, ProviderHost, Watch } from "./registry/provider.ts";
export type { RelayedToolDefinition } from "./registry/relayed-tool.ts";
export type { BeforeRunContext } from "./runs/before-run.ts";
export type { Server } from "./server/server.ts";
export type { ServerTableOptions } from "./server/server-table.ts";
export { RequestError } from "./testing/request-error.ts";
export { testClient } from "./testing/test-client.ts";
export type {
  TestAnswers,
  TestCallOptions,
  TestCallResult,
  TestChange,
  TestClient,
  TestClientOptions,
  TestLog,
  TestProgress,
  TestQuestion,
  TestRequestOptions,
  TestTaskUpdate,
} from "./testing/types.ts";
export { type FetchHandler, type FetchHandlerOptions, toFetchHandler } from "./transports/fetch/fetch-handler.ts";
export type { HandlerOptions } from "./transports/http/mount.ts";
export type { Running, ServeOptions } from "./transports/http/serve.ts";
export type { RunningStdio, StdioOptions } from "./transports/stdio/serve-stdio.ts";
export type { LogEntry, ServerLogLevel } from "./util/log.ts";
