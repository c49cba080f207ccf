import type { AuthOptions } from "../../auth/options.ts";
import { type Authenticated, ResourceServer } from "../../auth/resource-server.ts";
import type { Admission } from "../../dispatch/admission.ts";
import { InFlight } from "../../dispatch/in-flight.ts";
import type { Limits } from "../../dispatch/limits.ts";
import type { MemoryBudget } from "../../dispatch/memory-budget.ts";
import type { Reporter } from "../../dispatch/reporter.ts";
import type { RequestLog } from "../../dispatch/request-log.ts";
import { unavailableRejection } from "../../protocol/rejections.ts";
import type { Kernel } from "../../server/kernel.ts";
import { hookPoint } from "../../util/hooks.ts";
import type { Log } from "../../util/log.ts";
import { isPromise } from "../../util/maybe-promise.ts";
import { type AddressRules, pathOf } from "./address-rules.ts";
import { Backpressure } from "./backpressure.ts";
import { corsHeaders, isPreflight, preflightHeaders } from "./cors.ts";
import type { Exchange } from "./exchange.ts";
import { checkAddress } from "./ladder.ts";
import { Reply, type ReplySettings } from "./reply.ts";
import { healthRoute, metadataRoute, type Route, type RouteOptions } from "./routes.ts";
import { StreamableHttp } from "./streamable-http.ts";
import { Sweeper, type Sweeps } from "./sweeper.ts";
import { type MessageHandler, Upload } from "./upload.ts";

/**
 * Each hook is called once for every new endpoint, and may give it a route. A request goes to the first route that
 * matches: the health check, the resource metadata, these in the order of their features, and last Streamable HTTP.
 */
export const ROUTES = hookPoint<(endpoint: Endpoint, options: RouteOptions) => Route | undefined>();

const SLOW_VERIFIER = unavailableRejection("The token could not be verified in time. Try again shortly");

/** HTTP for one server. It finds each request's route, checks the address and the token, and hands the request on. */
export class Endpoint implements ReplySettings {
  readonly address: AddressRules;
  readonly limits: Limits;
  readonly admission: Admission;
  readonly memory: MemoryBudget;
  readonly log: Log;
  readonly reporter: Reporter;
  readonly requestLog: RequestLog;
  readonly sweeper: Sweeps;
  readonly backpressure: Backpressure;
  readonly resourceServer: ResourceServer | undefined;
  readonly inFlight = new InFlight();
  /** The route of the MCP path. A feature's route that only prepares a request can pass it on to this one. */
  readonly streamableHttp: Route;
  readonly #routes: readonly Route[];

  constructor(
    kernel: Kernel,
    address: AddressRules,
    auth: AuthOptions | undefined = kernel.options.auth,
    sweeper: Sweeps = new Sweeper(kernel.limits),
    options: RouteOptions = {},
  ) {
    const { limits, admission } = kernel;
    this.address = address;
    this.limits = limits;
    this.admission = admission;
    this.memory = admission.memory;
    this.log = kernel.log;
    this.reporter = kernel.reporter;
    this.requestLog = kernel.requestLog;
    this.sweeper = sweeper;
    this.backpressure = new Backpressure(admission, sweeper);
    this.resourceServer = auth && new ResourceServer(kernel, auth);
    this.streamableHttp = new StreamableHttp(kernel, this);
    const takesCalls = (): boolean => !this.inFlight.isDraining && !admission.isFull;
    this.#routes = [
      address.healthPath === undefined ? undefined : healthRoute(address.healthPath, takesCalls),
      this.resourceServer && metadataRoute(this.resourceServer),
      ...kernel.hooks.at(ROUTES).map((routeFor) => routeFor(this, options)),
      this.streamableHttp,
    ].filter((route) => route !== undefined);
  }

  /** Answers an exchange. It never throws. */
  handle(exchange: Exchange): void {
    const reply = new Reply(this, exchange);
    try {
      this.#route(reply);
    } catch (error) {
      reply.refuseFor(error);
    }
  }

  /** Reads a request's body as a JSON-RPC message. One that is too large, too slow or not JSON is refused instead. */
  readMessage(reply: Reply, onMessage: MessageHandler): void {
    new Upload(this, reply, onMessage).start();
  }

  #route(reply: Reply): void {
    const { exchange } = reply;
    const { address } = this;
    const url = (exchange.isRouted && address.path) || exchange.url;
    const path = url === address.path ? url : pathOf(url);
    const route = this.#routeOf(path, exchange);
    if (route?.requires === "nothing") {
      route.serve(reply, path);
      return;
    }
    const checksOrigin = route?.requires !== "host";
    const corsOrigin = checksOrigin && address.listedOriginOf(exchange);
    if (corsOrigin) reply.addHeaders(corsHeaders(corsOrigin));
    const refused = checkAddress(exchange, route !== undefined, address, checksOrigin);
    if (refused) reply.refuse(refused);
    else if (exchange.method === "OPTIONS" && checksOrigin && (!route?.takesAnyMethod || isPreflight(exchange))) {
      if (corsOrigin) reply.addHeaders(preflightHeaders(exchange, route?.takesAnyMethod));
      reply.empty(204);
    } else if (route?.requires === "token" && this.resourceServer) {
      const caller = this.resourceServer.authenticate(exchange);
      if (isPromise(caller)) reply.waitFor(async () => serveAs(await caller, route, reply, path), SLOW_VERIFIER);
      else serveAs(caller, route, reply, path);
    } else route?.serve(reply, path);
  }

  #routeOf(path: string, exchange: Exchange): Route | undefined {
    for (const route of this.#routes) if (route.matches(path, exchange)) return route;
    return undefined;
  }
}

function serveAs(caller: Authenticated, route: Route, reply: Reply, path: string): void {
  if (caller && "kind" in caller) reply.refuse(caller);
  else if (!reply.isDone) {
    reply.setAuth(caller);
    route.serve(reply, path);
  }
}
