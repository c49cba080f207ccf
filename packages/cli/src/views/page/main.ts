// This script runs in the browser. It is a small host: the official client, and a form around the view's frame.
import { type CallToolResult, Client, StreamableHTTPClientTransport, type Tool } from "@modelcontextprotocol/client";
import {
  type AppBridge,
  getToolUiResourceUri,
  type McpUiHostContext,
  RESOURCE_MIME_TYPE,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { type Call, HOST_INFO, readView, showView } from "./frame.ts";
import { sampleOf } from "./sample.ts";

const LOG_LINES = 200;
/** A call has no time limit, since the user may be at a breakpoint. A timer cannot wait longer than this. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

const element = (id: string) => document.getElementById(id) as HTMLInputElement;
const say = (id: string, text: string): void => element(id).replaceChildren(text);
const messageOf = (error: unknown): string => (error instanceof Error ? error.message : `${error}`);
const report = (error: unknown): void => say("problem", messageOf(error));

let client: Client | undefined;
let tools: Tool[] = [];
let call: Call | undefined;
let calling: AbortController | undefined;
let shown: { call: Call; client: Client; html: string; bridge: AppBridge } | undefined;
// Saves can come faster than replies, so only the last read and the last connection count.
let reads = 0;
let connections = 0;

const toolNamed = (wanted: string | undefined): Tool | undefined => tools.find(({ name }) => name === wanted);

const context = (): McpUiHostContext => ({
  theme: element("theme").value === "dark" ? "dark" : "light",
  displayMode: "inline",
  availableDisplayModes: ["inline"],
  containerDimensions: { width: element("stage").clientWidth },
  locale: navigator.language,
  platform: "web",
});

function log(line: string): void {
  element("log").prepend(Object.assign(document.createElement("li"), { textContent: line }));
  element("log").children[LOG_LINES]?.remove();
}

function applyLook(): void {
  document.documentElement.dataset.theme = element("theme").value;
  element("stage").style.setProperty("--width", element("width").value);
  if (shown?.bridge.transport) shown.bridge.setHostContext(context());
}

/** Shows the last call in its view as that is now. The frame keeps its state if nothing in it would change. */
async function show(): Promise<void> {
  if (!client || !call) return;
  const turn = ++reads;
  try {
    const view = await readView(client, toolNamed(call.tool.name) ?? call.tool);
    if (turn !== reads || (shown?.call === call && shown.client === client && shown.html === view.html)) return;
    shown?.bridge.close();
    const bridge = showView(view, call, { client, tools, stage: element("stage"), context, log });
    shown = { call, client, html: view.html, bridge };
  } catch (error) {
    if (turn === reads) report(error);
  }
}

function start(tool: Tool, args: Record<string, unknown>): void {
  if (!client) return;
  calling?.abort();
  const own = new AbortController();
  calling = own;
  const outcome = client
    .callTool({ name: tool.name, arguments: args }, { signal: own.signal, timeout: NO_TIMEOUT_MS })
    .catch((error): CallToolResult | undefined =>
      own.signal.aborted ? undefined : { isError: true, content: [{ type: "text", text: messageOf(error) }] },
    );
  call = { tool, args, outcome };
  say("status", "Calling…");
  element("cancel").disabled = false;
  outcome.then((result) => {
    if (calling !== own) return;
    element("cancel").disabled = true;
    const reason = result?.content.map((block) => (block.type === "text" ? block.text : "")).join(" ");
    say("status", result ? (result.isError ? `The call failed: ${reason}` : "Done.") : "Cancelled.");
    say("result", JSON.stringify(result, null, 2) ?? "");
  });
  show();
}

function pickTool(): void {
  const tool = toolNamed(element("tool").value);
  element("arguments").value = JSON.stringify(sampleOf(tool?.inputSchema) ?? {}, null, 2);
  say("description", tool?.description ?? "");
}

/** Connects to a server that has just started, and keeps what the user has picked and typed. */
async function connect(): Promise<void> {
  const capabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [RESOURCE_MIME_TYPE] } } };
  const turn = ++connections;
  const next = new Client(HOST_INFO, { capabilities, versionNegotiation: { mode: "auto" } });
  await next.connect(new StreamableHTTPClientTransport(new URL("mcp", location.href)));
  const listed = await next.listTools();
  if (turn !== connections) return next.close();
  tools = listed.tools;
  client?.close();
  client = next;

  const picked = element("tool").value;
  const names = tools.filter((tool) => getToolUiResourceUri(tool)).map(({ name }) => name);
  element("tool").replaceChildren(...names.map((name) => new Option(name, name, false, name === picked)));
  if (names.includes(picked)) say("description", toolNamed(picked)?.description ?? "");
  else pickTool();
  element("call").disabled = names.length === 0;
  say("status", names.length > 0 ? "Ready." : "No tool has a view. Link one with view.link.");

  // A save must not repeat a call that changes something, so such a call's last result is shown again.
  const again = toolNamed(call?.tool.name);
  if (call && again?.annotations?.readOnlyHint) start(again, call.args);
  else await show();
}

function submit(event: SubmitEvent): void {
  event.preventDefault();
  try {
    const args = JSON.parse(element("arguments").value.trim() || "{}");
    if (args?.constructor !== Object) throw new Error("Put them in { }");
    start(toolNamed(element("tool").value) as Tool, args);
  } catch (error) {
    say("status", `The arguments are not a JSON object: ${messageOf(error)}`);
  }
}

document.forms[0]?.addEventListener("submit", submit);
element("cancel").onclick = () => calling?.abort();
element("tool").onchange = pickTool;
element("theme").onchange = applyLook;
element("width").onchange = applyLook;
addEventListener("resize", applyLook);
if (matchMedia("(prefers-color-scheme: dark)").matches) element("theme").value = "dark";
applyLook();

const news = new EventSource("news");
news.onerror = () => say("problem", "tripod dev has stopped. Start it again, and open the address that it prints.");
news.onmessage = ({ data }) => {
  const { changed, problem } = JSON.parse(data) as { changed?: "server" | "view"; problem: string };
  say("problem", problem);
  if (changed === "view") show();
  if (changed !== "server") return;
  connect().catch((error) => {
    const hint = error?.data?.status === 401 ? ". Give tripod dev a token with --token" : "";
    report(`Cannot use the server: ${messageOf(error)}${hint}`);
  });
};
