import { randomBytes } from "node:crypto";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import https from "node:https";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { HTML, listen } from "./listeners.ts";
import { markup } from "./markup.ts";
import { sandbox } from "./sandbox.ts";

export type Part = "server" | "view";

export interface ViewHost {
  readonly url: string;
  /** The server has started at this address. */
  serverStarted(url: string): void;
  /** A view's file has changed. */
  viewChanged(): void;
  /** Shows why a part is broken, or with no message, that it no longer is. */
  setProblem(part: Part, message?: string): void;
  close(): void;
}

/** A browser's other headers, such as its cookies for 127.0.0.1, are not the server's business. */
const FORWARDED = /^(accept|content-type|content-length|last-event-id|mcp-.*)$/;

async function bundlePage(): Promise<string> {
  const entryPoints = [fileURLToPath(new URL("page/main.js", import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  return outputFiles.map(({ text }) => text).join("");
}

function forward(request: IncomingMessage, response: ServerResponse, url: string, extra: object): void {
  const own = Object.entries(request.headers).filter(([name]) => FORWARDED.test(name));
  const options = { method: request.method, headers: { ...Object.fromEntries(own), ...extra }, agent: false };
  const forwarded = (url.startsWith("https:") ? https : http).request(url, options, (reply) => {
    response.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
    pipeline(reply, response, () => {});
  });
  forwarded.on("error", () => {
    if (response.headersSent) response.destroy();
    else response.writeHead(502).end("The server is not running");
  });
  response.on("close", () => forwarded.destroy());
  request.pipe(forwarded);
}

/** Serves the page that shows views, and passes its requests on to the server with these headers. */
export async function startViewHost(name: string, headers: Record<string, string>): Promise<ViewHost> {
  const script = await bundlePage();
  // The page calls tools with the user's token, so its address is a secret that other users of the machine lack.
  const base = `/${randomBytes(16).toString("base64url")}/`;
  const readers = new Set<ServerResponse>();
  const problems = new Map<Part, string>();
  let serverUrl: string | undefined;

  function tell(changed?: Part, to: Iterable<ServerResponse> = readers): void {
    const news = JSON.stringify({ changed, problem: [...problems.values()].join("\n") });
    for (const reader of to) reader.write(`data: ${news}\n\n`);
  }

  const page = await listen((request, response) => {
    if (request.url === base) {
      const policy = `default-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-src ${frame.origin}; frame-ancestors 'none'`;
      response.writeHead(200, {
        "content-type": HTML,
        "content-security-policy": policy,
        "referrer-policy": "same-origin",
      });
      response.end(markup(name, frame.origin));
    } else if (request.url === `${base}page.js`) {
      response.writeHead(200, { "content-type": "text/javascript; charset=utf-8" }).end(script);
    } else if (request.url === `${base}news`) {
      readers.add(response.writeHead(200, { "content-type": "text/event-stream" }));
      response.on("close", () => readers.delete(response));
      tell(serverUrl ? "server" : undefined, [response]);
    } else if (request.url === `${base}mcp` && serverUrl) forward(request, response, serverUrl, headers);
    else response.writeHead(404).end("Open the address that tripod dev printed.");
  });
  const frame = await listen(sandbox(page.origin));

  return {
    url: page.origin + base,
    serverStarted(url) {
      serverUrl = url;
      problems.delete("server");
      tell("server");
    },
    viewChanged: () => tell("view"),
    setProblem(part, message) {
      if (message) problems.set(part, message);
      else problems.delete(part);
      tell();
    },
    close() {
      page.close();
      frame.close();
    },
  };
}
