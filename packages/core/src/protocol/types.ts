import type { JsonObject } from "../util/json.ts";

export type Role = "user" | "assistant";

export const LOG_LEVELS = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

export const TASKS_EXTENSION = "io.modelcontextprotocol/tasks";

export interface Icon {
  src: string;
  mimeType?: string;
  sizes?: string[];
  theme?: "light" | "dark";
}

/** The name and version of a client or a server. */
export interface Implementation {
  name: string;
  version: string;
  title?: string;
  description?: string;
  websiteUrl?: string;
  icons?: Icon[];
}

export interface ClientCapabilities {
  elicitation?: { form?: object; url?: object };
  sampling?: { tools?: object; context?: object };
  roots?: object;
  extensions?: Record<string, object>;
  experimental?: Record<string, object>;
}

/** Hints on who content is for, and how much it matters. */
export interface Annotations {
  audience?: Role[];
  priority?: number;
  lastModified?: string;
}

export interface ToolAnnotations {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

interface Annotated {
  annotations?: Annotations;
  _meta?: JsonObject;
}

export interface TextContent extends Annotated {
  type: "text";
  text: string;
}

export interface MediaContent extends Annotated {
  type: "image" | "audio";
  /** Bytes, or their Base64. */
  data: string | Uint8Array;
  mimeType: string;
}

/** A resource as it is listed. */
export interface Resource extends Annotated {
  uri: string;
  name: string;
  title?: string;
  description?: string;
  mimeType?: string;
  size?: number;
  icons?: Icon[];
}

export interface ResourceLink extends Resource {
  type: "resource_link";
}

/** The text of a resource, or its bytes (raw or as Base64). */
export type ResourceContents = { uri: string; mimeType?: string; _meta?: JsonObject } & (
  | { text: string }
  | { blob: string | Uint8Array }
);

export interface EmbeddedResource extends Annotated {
  type: "resource";
  resource: ResourceContents;
}

export type ContentBlock = TextContent | MediaContent | ResourceLink | EmbeddedResource;

export interface ToolResult {
  content: ContentBlock[];
  structuredContent?: unknown;
  isError?: boolean;
  _meta?: JsonObject;
}

export interface PromptMessage {
  role: Role;
  content: ContentBlock;
}

export interface PromptResult {
  description?: string;
  messages: PromptMessage[];
  _meta?: JsonObject;
}

/** How long a client may reuse a result, and whether it may share it between callers. */
export interface CacheHints {
  ttlMs?: number;
  cacheScope?: "public" | "private";
}

export type SamplingContent =
  | TextContent
  | (MediaContent & { data: string })
  | { type: "tool_use"; id: string; name: string; input: JsonObject }
  | { type: "tool_result"; toolUseId: string; content: ContentBlock[]; structuredContent?: unknown; isError?: boolean };

export interface SamplingMessage {
  role: Role;
  content: SamplingContent | SamplingContent[];
}

export interface SamplingRequest {
  messages: SamplingMessage[];
  maxTokens: number;
  systemPrompt?: string;
  temperature?: number;
  stopSequences?: string[];
  includeContext?: "none" | "thisServer" | "allServers";
  modelPreferences?: {
    hints?: { name?: string }[];
    costPriority?: number;
    speedPriority?: number;
    intelligencePriority?: number;
  };
  metadata?: JsonObject;
  tools?: { name: string; description?: string; inputSchema: JsonObject }[];
  toolChoice?: { mode?: "auto" | "required" | "none" };
}

export interface SamplingResult extends SamplingMessage {
  model: string;
  stopReason?: string;
}

export interface Root {
  uri: string;
  name?: string;
}

/** A question as it goes to the client. */
export interface InputRequest {
  method: "elicitation/create" | "sampling/createMessage" | "roots/list";
  params: JsonObject;
}

export type InputRequests = Record<string, InputRequest>;

/** The result of any request. */
export type Result = JsonObject;
