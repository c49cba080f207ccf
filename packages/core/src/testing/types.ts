import type { InputOf, OutputOf, Schema } from "@tripod-mcp/schema";
import type { TaskState } from "../features/tasks/task-record.ts";
import type { AuthInfo, UrlAnswer } from "../items/context.ts";
import type { ProtocolVersion } from "../protocol/revisions.ts";
import type {
  ClientCapabilities,
  LogLevel,
  PromptResult,
  Resource,
  ResourceContents,
  Result,
  Root,
  SamplingRequest,
  SamplingResult,
  ToolResult,
} from "../protocol/types.ts";
import type { Registered } from "../registry/module.ts";
import type { JsonObject } from "../util/json.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";

/** A question that the server asked. For sampling, `message` is the text of the last message. */
export type TestQuestion =
  | { kind: "confirm"; message: string }
  | { kind: "form"; message: string; schema: JsonObject }
  | { kind: "url"; message: string; url: string }
  | { kind: "sampling"; message: string; request: SamplingRequest }
  | { kind: "roots"; message: string };

type Script<Kind, Answer> =
  Answer | ((question: Extract<TestQuestion, { kind: Kind }>) => MaybePromise<Answer | undefined>);

/** The answer to each kind of question, or a function that gives it. A question without one fails the request. */
export interface TestAnswers {
  confirm?: Script<"confirm", boolean | "cancel">;
  /** An object accepts the form with those values. */
  form?: Script<"form", JsonObject | "decline" | "cancel">;
  url?: Script<"url", UrlAnswer["action"]>;
  /** A string is the model's reply. */
  sampling?: Script<"sampling", string | SamplingResult>;
  roots?: Script<"roots", Root[]>;
}

export interface TestClientOptions {
  /** Default: the newest that the server serves. */
  version?: ProtocolVersion | undefined;
  /** The caller, with any `claims`, taken on trust. `auth.verify` is not called, and scopes are enforced. */
  auth?: (Pick<AuthInfo, "subject"> & Partial<AuthInfo>) | undefined;
  /** A bearer token for the server's own `auth.verify`. */
  token?: string | undefined;
  /** They replace those that the client sets. Undefined leaves one out. */
  headers?: Record<string, string | undefined> | undefined;
  answers?: TestAnswers | undefined;
  /** Default: every kind of question, and the files extension if the server has it. */
  capabilities?: ClientCapabilities | undefined;
  /** Default: "debug". */
  logLevel?: LogLevel | undefined;
}

export interface TestRequestOptions extends Pick<TestClientOptions, "answers" | "headers"> {
  /** Cancels the request as a client of this version would, and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: TestProgress) => void;
}

export interface TestCallOptions extends TestRequestOptions {
  /** Declares the tasks extension. `call` follows a task to its end. Default: only for a tool that requires it. */
  task?: boolean;
}

export interface TestProgress {
  progress: number;
  total?: number;
  message?: string;
}

export interface TestLog {
  level: LogLevel;
  data: unknown;
  logger?: string;
}

export interface TestTaskUpdate extends TaskState {
  taskId: string;
}

/** A list that changed, or the URI of a resource that did. */
export type TestChange = "tools" | "prompts" | "resources" | (string & {});

/** A result, with the text in it joined by newlines. */
type WithText<T> = T & { text: string };

export type TestCallResult<Output = unknown> = WithText<ToolResult> & {
  output: Output;
  /** The downloads that the tool gave, on a server with `files()`. */
  files: File[];
};

export interface TestLists {
  tools: JsonObject & { name: string; description?: string; inputSchema: JsonObject; outputSchema?: JsonObject };
  prompts: JsonObject & { name: string; description?: string; arguments: { name: string; required: boolean }[] };
  resources: Resource;
  templates: JsonObject & { name: string; uriTemplate: string };
}

/** The arguments can be left out where none is required. */
type ArgumentsThen<I, Options> = [I] extends [Schema]
  ? Record<never, never> extends InputOf<I>
    ? [args?: InputOf<I>, options?: Options]
    : [args: InputOf<I>, options?: Options]
  : [args?: Record<string, never>, options?: Options];

type ArgumentsOf<Target, Options> =
  Target extends Registered<infer I> ? ArgumentsThen<I, Options> : [args?: JsonObject, options?: Options];

type OutputFrom<Target> =
  Target extends Registered<unknown, infer O> ? (O extends Schema ? OutputOf<O> : unknown) : unknown;

/** A client of one server. A JSON-RPC error rejects with a `RequestError`. */
export interface TestClient {
  readonly version: ProtocolVersion;
  /** What the server has sent to this client so far, in order. */
  readonly progress: TestProgress[];
  readonly logs: TestLog[];
  readonly questions: TestQuestion[];
  readonly taskUpdates: TestTaskUpdate[];
  /** Calls a tool, by what `server.tool` returned or by name. An `isError` result rejects with a `ToolError`. */
  call<Target extends Registered | string>(
    tool: Target,
    ...rest: ArgumentsOf<Target, TestCallOptions>
  ): Promise<TestCallResult<OutputFrom<Target>>>;
  /** Gets a prompt. Its arguments are sent as text. */
  prompt<Target extends Registered | string>(
    prompt: Target,
    ...rest: ArgumentsOf<Target, TestRequestOptions>
  ): Promise<WithText<PromptResult>>;
  read(uri: string, options?: TestRequestOptions): Promise<WithText<{ contents: ResourceContents[] }>>;
  /** Every page of a list. */
  list<Kind extends keyof TestLists>(kind: Kind): Promise<TestLists[Kind][]>;
  /** Suggestions for an argument of a prompt, or a variable of a URI template. */
  complete(
    target: Registered | string,
    name: string,
    typed: string,
    others?: Record<string, string>,
  ): Promise<string[]>;
  /** Listens to the lists and to `uris` while `work` runs, and gives the changes that were announced. */
  listen(work: (changes: readonly TestChange[]) => unknown, options?: { uris?: string[] }): Promise<TestChange[]>;
  /** Sends one request, with the envelope and headers filled in, and gives its result as it came. */
  request(method: string, params?: JsonObject, options?: TestCallOptions): Promise<Result>;
  /** Aborts this client's calls and tasks that are still running. With none, there is nothing to close. */
  close(): Promise<void>;
}
