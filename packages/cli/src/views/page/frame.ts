import type { CallToolResult, Client, Tool } from "@modelcontextprotocol/client";
import {
  AppBridge,
  buildAllowAttribute,
  getToolUiResourceUri,
  isToolVisibilityModelOnly,
  type McpUiHostContext,
  type McpUiResourceMeta,
  PostMessageTransport,
} from "@modelcontextprotocol/ext-apps/app-bridge";

export const HOST_INFO = { name: "tripod-dev", version: "1.0.0" };

/** A call of a tool that has a view. Its outcome is undefined if it was cancelled. */
export interface Call {
  readonly tool: Tool;
  readonly args: Record<string, unknown>;
  readonly outcome: Promise<CallToolResult | undefined>;
}

export interface Surroundings {
  readonly client: Client;
  readonly tools: readonly Tool[];
  readonly stage: HTMLElement;
  context(): McpUiHostContext;
  log(line: string): void;
}

export interface View {
  readonly html: string;
  readonly meta: McpUiResourceMeta;
}

/** Reads a tool's view from the server, past the client's cache. */
export async function readView(client: Client, tool: Tool): Promise<View> {
  const uri = `${getToolUiResourceUri(tool)}`;
  const [content] = (await client.request({ method: "resources/read", params: { uri } })).contents;
  if (!content) throw new Error(`${uri} has no contents`);
  return { html: "text" in content ? content.text : decoded(content.blob), meta: content._meta?.ui ?? {} };
}

/** Shows a call in a new frame, until the bridge that is returned is closed. */
export function showView({ html, meta }: View, call: Call, around: Surroundings): AppBridge {
  const { stage } = around;
  const { csp = {}, permissions } = meta;
  const sandbox = `${document.documentElement.dataset.sandbox}`;
  const allowed = Object.entries(csp).flatMap(([kind, origins]) => [origins].flat().map((each) => [kind, `${each}`]));
  const frame = Object.assign(document.createElement("iframe"), {
    title: "View",
    src: `${sandbox}/?${new URLSearchParams(allowed)}`,
    sandbox: "allow-scripts allow-same-origin allow-forms",
    allow: buildAllowAttribute(permissions),
  });
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(html, sandbox), { once: true });
  // The new frame starts at the height of the last, so that a save does not make the page jump.
  frame.style.height = stage.querySelector("iframe")?.style.height ?? "";
  stage.replaceChildren(frame);

  const bridge = bridgeFor(around);
  bridge.onsizechange = ({ height }) => height && frame.style.setProperty("height", `${height}px`);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: call.args });
    const result = await call.outcome;
    if (!bridge.transport) return;
    await (result ? bridge.sendToolResult(result) : bridge.sendToolCancelled({ reason: "The user cancelled it" }));
  };
  const view = frame.contentWindow as Window;
  bridge.connect(new PostMessageTransport(view, view));
  return bridge;
}

const decoded = (base64: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)));

/** The bridge passes a view's requests on to the server. What a host would give to its model is logged instead. */
function bridgeFor({ client, tools, context, log }: Surroundings): AppBridge {
  const text = { text: {} };
  const offered = {
    serverTools: {},
    serverResources: {},
    logging: {},
    openLinks: {},
    message: text,
    updateModelContext: text,
  };
  const bridge = new AppBridge(null, HOST_INFO, offered, { hostContext: context() });
  const logged = (label: string) => async (params: unknown) => {
    log(`${label} ${JSON.stringify(params)}`);
    return {};
  };
  bridge.oncalltool = async (params, { mcpReq: { signal } }) => {
    log(`Call ${params.name} ${JSON.stringify(params.arguments ?? {})}`);
    if (tools.some((tool) => tool.name === params.name && isToolVisibilityModelOnly(tool)))
      throw new Error(`${params.name} is for the model alone, so a host refuses it to a view`);
    return client.request({ method: "tools/call", params }, { signal });
  };
  bridge.onreadresource = (params) => client.request({ method: "resources/read", params });
  bridge.onlistresources = (params) => client.request({ method: "resources/list", params });
  bridge.onlistresourcetemplates = (params) => client.request({ method: "resources/templates/list", params });
  bridge.onmessage = logged("Message");
  bridge.onupdatemodelcontext = logged("Model context");
  bridge.onopenlink = logged("Open link");
  bridge.onloggingmessage = ({ level, data }) =>
    log(`${level}: ${typeof data === "string" ? data : JSON.stringify(data)}`);
  return bridge;
}
