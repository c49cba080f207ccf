import { expect, onTestFinished, test } from "vitest";
import { compileExamples } from "./examples.js";

const CORE = [
  "apiKeyVerifier",
  "compileSchema",
  "createModule",
  "createServer",
  "definePrompt",
  "defineRelayedTool",
  "defineResource",
  "defineTool",
  "ErrorCode",
  "identityOf",
  "jwtVerifier",
  "memoryBackplane",
  "portableSchema",
  "PROTOCOL_VERSIONS",
  "ProtocolError",
  "RequestError",
  "TableFullError",
  "testClient",
  "toFetchHandler",
  "ToolError",
  "toolFindings",
  "toolResult",
  "UnavailableError",
  "UriTemplate",
  "type AuthInfo",
  "type Backplane",
  "type Context",
  "type ExtensionHost",
  "type Middleware",
  "type Server",
  "type SharedChannel",
  "type SharedTable",
  "type TaskEngine",
];

/** The names that the manual of a release has shown, by entry. To remove one takes an upgrade step in a changeset. */
const RELEASED = {
  core: CORE,
  "core/adapter": ["FetchExchange", "serveOn", "serveStdioOn", "serveTasksOn", "type Exchange"],
  node: [...CORE, "serve", "serveStdio", "toNodeHandler"],
  bun: [...CORE, "serve", "serveStdio"],
  deno: [...CORE, "serve", "serveStdio"],
  workers: [...CORE, "toDurableObject", "toWorker"],
  bullmq: ["bullmqTasks", "serveTasks"],
  cli: ["audit"],
  "ext-apps": ["apps", "showsViews"],
  "ext-events": ["events"],
  "ext-skills": ["skills"],
  gateway: ["upstream"],
  openapi: ["openapi"],
  redis: ["redisBackplane"],
};

// Under `verbatimModuleSyntax` the compiler also refuses a value that has become only a type.
test("every name that a released manual shows keeps its import", async () => {
  const modules = Object.entries(RELEASED).map(([entry, names]) => ({
    name: entry.replace("/", "-"),
    code: `import { ${names.join(", ")} } from "@tripod-mcp/${entry}";`,
  }));
  const { outcome, remove } = await compileExamples(modules);
  onTestFinished(remove);
  expect(outcome).toEqual({ code: 0, printed: "" });
});
