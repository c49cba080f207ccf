import { toolFindings } from "@tripod-mcp/core";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import { oneLine } from "../terminal.ts";
import { curlOf, exchange, type Reply, type Sent, summaryOf } from "./http.ts";
import { HANDSHAKE_PROBES, isServed, MODERN_PROBES, originProbe, type Probe } from "./probes.ts";
import {
  type Dialect,
  HANDSHAKE,
  headersOf,
  initialize,
  MODERN,
  messageOf,
  post,
  request,
  SESSION,
} from "./requests.ts";

export interface Check {
  readonly name: string;
  readonly status: "pass" | "warn" | "fail" | "skip";
  /** The rule that was checked. A finding adds what was sent, as a `curl` line, and what came back. */
  readonly detail: string;
}

export interface AuditOptions {
  /** The headers to send with each request, such as `authorization`. */
  headers?: Record<string, string> | undefined;
  /** The time limit for each reply. Default: 10,000. */
  timeoutMs?: number | undefined;
  /** Sends a request, in place of `fetch`. */
  send?: ((sent: Sent) => Promise<Reply>) | undefined;
}

const MAX_PAGES = 10;
const MAX_SILENCES = 3;
const MAX_PLACES = 10;
/** A reply with one of these statuses says nothing about the rule that was probed. */
const INCONCLUSIVE_STATUSES = [401, 429, 503];

type ListedTool = Parameters<typeof toolFindings>[0];

/** Audits the MCP server at a URL. It rejects if the server cannot be reached, or serves this caller no revision. */
export function audit(url: string | URL, options: AuditOptions = {}): Promise<Check[]> {
  return new Audit(new URL(url), options).run();
}

class Audit {
  readonly #url: URL;
  readonly #userHeaders: Record<string, string>;
  readonly #transport: (sent: Sent) => Promise<Reply>;
  readonly #checks: Check[] = [];
  /** The ids of the sessions that the audit opened, and so must end. */
  readonly #sessions = new Set<string>();
  #silences = 0;

  constructor(url: URL, { headers, timeoutMs = 10_000, send }: AuditOptions) {
    this.#url = url;
    this.#userHeaders = Object.fromEntries(new Headers(headers));
    this.#transport = send ?? ((sent) => exchange(url, sent, timeoutMs));
  }

  async run(): Promise<Check[]> {
    const { modern, handshake } = await this.#detectEras().catch((error) => {
      throw new Failure(`Cannot check ${this.#url.origin}${this.#url.pathname}: ${reasonOf(error)}`, EXIT.unreachable);
    });
    const newest = (modern ?? handshake) as Dialect;
    await this.#probe("http", originProbe(/^((.+\.)?localhost|127\.[\d.]+|\[::1])$/.test(this.#url.hostname)), newest);
    await this.#checkChallenge(newest);
    for (const probe of MODERN_PROBES) await this.#probe("modern", probe, modern);
    for (const probe of HANDSHAKE_PROBES) await this.#probe("handshake", probe, handshake);
    await this.#checkTools(newest);
    for (const session of [...this.#sessions])
      await this.#try({ method: "DELETE", headers: headersOf({ ...(handshake ?? newest), session }) });
    return this.#checks;
  }

  async #send(sent: Sent): Promise<Reply> {
    const reply = await this.#transport({ ...sent, headers: { ...this.#userHeaders, ...sent.headers } });
    const session = reply.headers[SESSION];
    if (session && sent.body?.includes('"initialize"')) this.#sessions.add(session);
    return reply;
  }

  /** Resolves to the reply, or to the reason why there was none. After a few such failures, nothing more is sent. */
  async #try(sent: Sent): Promise<Reply | string> {
    if (this.#silences >= MAX_SILENCES) return "not sent, since the server has stopped answering";
    return this.#send(sent).catch((error) => {
      this.#silences++;
      return `no reply: ${oneLine(reasonOf(error))}`;
    });
  }

  /** Finds which eras the server speaks. */
  async #detectEras(): Promise<{ modern?: Dialect | undefined; handshake?: Dialect | undefined }> {
    const dialect = (version: string, reply: Reply, session?: string): Dialect => ({
      version,
      session,
      capabilities: Object(messageOf(reply).result?.capabilities),
    });
    const discovered = await this.#send(request({ version: MODERN, capabilities: {} }));
    const isModern = isServed(discovered) || [-32020, -32021].includes(messageOf(discovered).error?.code as number);
    const modern = isModern ? dialect(MODERN, discovered) : undefined;
    const greeted = await this.#send(initialize(HANDSHAKE));
    const version = messageOf(greeted).result?.protocolVersion;
    if (typeof version === "string" && /^\d{4}-\d\d-\d\d$/.test(version) && version < MODERN) {
      const handshake = dialect(version, greeted, greeted.headers[SESSION]);
      await this.#try(post({ method: "notifications/initialized" }, headersOf(handshake)));
      return { modern, handshake };
    }
    if (modern) return { modern };
    const hint =
      greeted.status === 401
        ? "Give a valid token with --token or TRIPOD_TOKEN"
        : "Is this a Streamable HTTP endpoint?";
    throw new Error(
      `it serves neither server/discover nor initialize, which got ${summaryOf(greeted, this.#userHeaders)}. ${hint}`,
    );
  }

  #add(name: string, status: Check["status"], detail: string): void {
    this.#checks.push({ name, status, detail });
  }

  #evidence(sent: Sent, reply: Reply | string): string {
    const got = typeof reply === "string" ? reply : summaryOf(reply, this.#userHeaders);
    return `Sent: ${curlOf(this.#url, sent, this.#userHeaders)}\nGot: ${got}`;
  }

  #judge(name: string, rule: string, sent: Sent, reply: Reply | string, holds: Probe["holds"]): boolean {
    const isHeld = typeof reply !== "string" && !INCONCLUSIVE_STATUSES.includes(reply.status) && holds(reply);
    const isInconclusive =
      typeof reply === "string" ? reply.startsWith("not sent") : INCONCLUSIVE_STATUSES.includes(reply.status);
    const miss = isInconclusive ? "skip" : rule.includes("MUST") ? "fail" : "warn";
    this.#add(name, isHeld ? "pass" : miss, isHeld ? rule : `${rule}\n${this.#evidence(sent, reply)}`);
    return isHeld;
  }

  async #probe(group: string, probe: Probe, dialect: Dialect | undefined): Promise<void> {
    const name = `${group}/${probe.name}`;
    const sent = dialect && probe.request(dialect);
    if (sent) this.#judge(name, probe.rule, sent, await this.#try(sent), probe.holds);
    else
      this.#add(
        name,
        "skip",
        dialect ? "The server has nothing that this applies to" : `It serves no ${group} revision`,
      );
  }

  async #checkChallenge(dialect: Dialect): Promise<void> {
    const name = "http/challenge";
    const sent = request(dialect, { headers: { authorization: undefined } });
    const reply = this.#userHeaders.authorization ? await this.#try(sent) : undefined;
    if (typeof reply !== "object" || isServed(reply)) return this.#add(name, "skip", "The server asked for no token");
    const rule = "A request with no token should get 401 and WWW-Authenticate, from which a client starts its sign-in";
    if (reply.status === 401 && reply.headers["www-authenticate"]) this.#add(name, "pass", rule);
    else this.#add(name, "warn", `${rule}\n${this.#evidence(sent, reply)}`);
  }

  async #checkTools(dialect: Dialect): Promise<void> {
    if (!dialect.capabilities.tools) return this.#add("tools/list", "skip", "The server declares no tools");
    const rule = "tools/list MUST give tools that each have a name and an inputSchema of type object";
    const found = new Map<string, { heading: string; sent: Sent; places: string[] }>();
    let cursor: unknown;
    let count = 0;
    for (let page = 0; page < MAX_PAGES && (page === 0 || cursor); page++) {
      const sent = request(dialect, { params: { cursor } });
      const reply = await this.#try(sent);
      const { tools, nextCursor } = (typeof reply === "object" && messageOf(reply).result) || {};
      if (!Array.isArray(tools) || !tools.every(isTool))
        return void this.#judge("tools/list", rule, sent, reply, () => false);
      for (const tool of tools)
        for (const { rule: name, path, problem, refusedBy } of toolFindings(tool)) {
          const group = found.get(name) ?? { heading: `Refused by ${refusedBy}: ${problem}`, sent, places: [] };
          found.set(name, group);
          group.places.push(oneLine(`${tool.name} at ${path}`));
        }
      count += tools.length;
      cursor = nextCursor;
    }
    this.#add("tools/list", "pass", rule);
    if (cursor) this.#add("tools/later-pages", "skip", `Only the first ${MAX_PAGES} pages were read`);
    if (found.size === 0)
      this.#add("tools/schemas", "pass", `No client is known to refuse a listed tool (${count} read)`);
    for (const [name, { heading, sent, places }] of found) {
      const more = places.length > MAX_PLACES ? `, and ${places.length - MAX_PLACES} more` : "";
      const got = places.slice(0, MAX_PLACES).join(", ") + more;
      this.#add(`tools/${name}`, "warn", `${heading}\n${this.#evidence(sent, got)}`);
    }
  }
}

function isTool(value: unknown): value is ListedTool {
  const tool = Object(value);
  return typeof tool.name === "string" && tool.inputSchema?.type === "object";
}
