// A host, for the browser: the official client and AppBridge around a sandboxed frame.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import {
  AppBridge,
  getToolUiResourceUri,
  PostMessageTransport,
  RESOURCE_MIME_TYPE,
} from "@modelcontextprotocol/ext-apps/app-bridge";

const INFO = { name: "host", version: "1.0.0" };
// What the specification has a host enforce on a view that declares no origins.
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

globalThis.showTool = async ({ url, era, call }) => {
  const capabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [RESOURCE_MIME_TYPE] } } };
  const client = new Client(INFO, { ...era, capabilities });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  const { tools } = await client.listTools();
  const { contents } = await client.readResource({
    uri: getToolUiResourceUri(tools.find(({ name }) => name === call.name)),
  });

  const frame = Object.assign(document.createElement("iframe"), {
    sandbox: "allow-scripts",
    csp: POLICY,
    width: "100%",
    height: 360,
  });
  document.body.append(frame);
  const bridge = new AppBridge(client, INFO, { serverTools: {} });
  const initialized = new Promise((resolve) => {
    bridge.oninitialized = resolve;
  });
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = contents[0].text;
  await initialized;
  await bridge.sendToolInput({ arguments: call.arguments });
  const cancellation = new AbortController();
  globalThis.cancelCall = () => cancellation.abort();
  client.callTool(call, cancellation).then(
    (result) => bridge.sendToolResult(result),
    () =>
      cancellation.signal.aborted
        ? bridge.sendToolCancelled({})
        : bridge.sendToolResult({ isError: true, content: [] }),
  );
  return { version: client.getNegotiatedProtocolVersion(), extensions: client.getServerCapabilities().extensions };
};
