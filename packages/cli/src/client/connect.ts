import { format } from "node:util";
import {
  Client,
  type ClientCapabilities,
  InsufficientScopeError,
  ProtocolError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Flags, Invocation } from "../commands.ts";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import { headersFrom, timeoutFrom, urlFrom, withoutSecrets } from "../flags.ts";
import { MANIFEST } from "../installation.ts";
import { oneLine, stopAsking } from "../terminal.ts";
import { answerer } from "./questions.ts";

export type Target = URL | readonly string[];

/** An older stdio server may never answer the request by which the client finds its revision. */
const STDIO_PROBE_MS = 5000;

/** The server that the command line names, and the words that are left. */
export function targetOf({ words, rest }: Invocation): { target: Target; words: readonly string[] } {
  return rest.length > 0 ? { target: rest, words } : { target: urlFrom(words[0]), words: words.slice(1) };
}

const statusOf = (error: unknown): number | undefined => (error as { data?: { status?: number } }).data?.status;
const isUnserved = (error: unknown): boolean => [400, 404, 405].includes(statusOf(error) ?? 0);

/** What the client tells the server. Given a `revision`, it offers that one in a handshake and takes no other. */
interface Greeting {
  readonly declared?: ClientCapabilities;
  readonly revision?: string;
}

async function open(transport: Transport, flags: Flags, { declared, revision }: Greeting): Promise<Client> {
  const isStdio = transport instanceof StdioClientTransport;
  const client = new Client(
    { name: "tripod", version: MANIFEST.version },
    {
      capabilities: { elicitation: { form: {}, url: {} }, ...declared },
      ...(revision && { supportedProtocolVersions: [revision] }),
      versionNegotiation: {
        mode: revision || transport instanceof SSEClientTransport ? "legacy" : "auto",
        probe: isStdio ? { timeoutMs: STDIO_PROBE_MS } : {},
      },
      // The client's other log levels go to stdout by default, where they would spoil --json.
      logger: { warn: (...parts) => console.error(oneLine(format(...parts))) },
    },
  );
  const answer = answerer(flags.yes === true);
  client.setRequestHandler("elicitation/create", ({ params }) => answer(params));
  client.setNotificationHandler("notifications/message", ({ params: { level, data } }) =>
    console.error(oneLine(`${level}: ${typeof data === "string" ? data : JSON.stringify(data)}`)),
  );
  await client.connect(transport, { timeout: timeoutFrom(flags) }).catch(async (error) => {
    await transport.close();
    throw error;
  });
  return client;
}

async function connect(target: Target, flags: Flags, greeting: Greeting): Promise<Client> {
  if (!(target instanceof URL)) {
    const [command = "", ...args] = target;
    const { TRIPOD_TOKEN: _, ...env } = process.env as Record<string, string>;
    return open(new StdioClientTransport({ command, args, env }), flags, greeting);
  }
  const options = { requestInit: { headers: headersFrom(flags) } };
  return open(new StreamableHTTPClientTransport(target, options), flags, greeting).catch((error) => {
    if (!isUnserved(error)) throw error;
    return open(new SSEClientTransport(target, options), flags, greeting).catch(() => Promise.reject(error));
  });
}

async function disconnect(client: Client): Promise<void> {
  const { transport } = client;
  if (transport instanceof StreamableHTTPClientTransport) {
    const timer = setTimeout(() => transport.close(), 2000);
    await transport.terminateSession().catch(() => {});
    clearTimeout(timer);
  }
  await client.close();
}

function unreachable(error: unknown, target: Target, flags: Flags): Failure {
  if (error instanceof Failure) return error;
  const hint = statusOf(error) === 401 ? ". Give a valid token with --token or TRIPOD_TOKEN" : "";
  const name = target instanceof URL ? target.origin + target.pathname : target[0];
  const reason = oneLine(withoutSecrets(reasonOf(error), headersFrom(flags))).slice(0, 500);
  return new Failure(`Cannot use ${name}: ${reason}${hint}`, EXIT.unreachable);
}

/** Says whether the server agrees to a revision in a handshake. It rejects if the server neither agrees nor declines. */
export async function agreesTo(revision: string, target: Target, flags: Flags): Promise<boolean> {
  try {
    await disconnect(await connect(target, flags, { revision }));
    return true;
  } catch (error) {
    // The client has no error class for a server that answers with another revision.
    const isCountered = reasonOf(error).includes("protocol version is not supported");
    if (isCountered || error instanceof ProtocolError || isUnserved(error)) return false;
    throw unreachable(error, target, flags);
  }
}

/** Connects, does the work, and leaves no session or process behind. Ctrl-C aborts the signal. */
export async function withClient(
  target: Target,
  flags: Flags,
  work: (client: Client, options: { signal: AbortSignal; timeout: number | undefined }) => Promise<number>,
  declared: ClientCapabilities = {},
): Promise<number> {
  const client = await connect(target, flags, { declared }).catch((error) =>
    Promise.reject(unreachable(error, target, flags)),
  );
  const interruption = new AbortController();
  const interrupt = (): void => {
    interruption.abort();
    // The client would wait for the answer to an open question.
    stopAsking();
  };
  process.once("SIGINT", interrupt);
  try {
    return await work(client, { signal: interruption.signal, timeout: timeoutFrom(flags) });
  } catch (error) {
    if (interruption.signal.aborted) return EXIT.interrupted;
    const isRefused = error instanceof InsufficientScopeError || [401, 403].includes(statusOf(error) ?? 0);
    if (isRefused) throw unreachable(error, target, flags);
    if (!(error instanceof Error)) throw error;
    throw Object.defineProperty(error, "message", { value: withoutSecrets(error.message, headersFrom(flags)) });
  } finally {
    await disconnect(client);
    process.off("SIGINT", interrupt);
  }
}
