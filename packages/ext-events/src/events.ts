import type { MaybeAuth, RequestContext, SharedChannel } from "@tripod-mcp/core";
import { checkUsage } from "@tripod-mcp/core/toolkit";
import * as z from "zod";
import { Catalog } from "./catalog.ts";
import type { Event } from "./event.ts";
import { type Definition, EventType } from "./event-type.ts";
import { emitShape, eventsShape } from "./options.ts";
import { listParams, pollParams, streamParams, subscribeParams, unsubscribeParams } from "./params.ts";
import { poll } from "./poll.ts";
import { Push } from "./push.ts";
import type { EmitOptions, Events, EventsOptions } from "./types.ts";
import { Webhooks } from "./webhooks/webhooks.ts";

/** Makes the Events extension for one server. `C` and `A` type `ctx.context` and `ctx.auth`. */
export function events<C = unknown, A extends MaybeAuth = MaybeAuth>(options?: EventsOptions): Events<C, A>;
export function events(options: EventsOptions = {}): Events {
  const settings = checkUsage(eventsShape, options, "events");
  const catalog = new Catalog(settings);
  const webhooks = new Webhooks(catalog, settings.webhooks);
  const listChanges = (): SharedChannel<undefined> => catalog.host.channel("list");
  let isServing = false;
  let hasListChanged = false;

  /** Types that are defined or removed in one tick cause one notification. */
  function announce(): void {
    if (!isServing || hasListChanged) return;
    hasListChanged = true;
    queueMicrotask(() => {
      hasListChanged = false;
      void listChanges().publish(undefined);
    });
  }

  function define(name: string, definition: Definition): object {
    const type = new EventType(name, definition, settings.webhooks !== undefined);
    catalog.add(type);
    announce();
    const remove = (): void => void (catalog.remove(type) && announce());
    if (definition.source) return { name, remove, wake: () => catalog.historyOf(name).wakeOnAllReplicas() };
    const add = async (data: unknown, given: EmitOptions): Promise<void> => {
      if (catalog.get(name) !== type) throw new Error(`${type.label} was removed`);
      const label = `${type.label}, emit`;
      const { id, timestamp = new Date().toISOString(), _meta } = checkUsage(emitShape, given, label);
      const audience = audienceOf(given, catalog.host.hasTenants, label);
      const event = { eventId: id ?? crypto.randomUUID(), timestamp, data, _meta, ...audience };
      await catalog.historyOf(name).add(event.tenant, type.prepare(event));
    };
    const emit = (data: unknown, given: EmitOptions = {}): Promise<void> => {
      const { host } = catalog;
      const adding = add(data, given);
      // A failure that nobody awaits is reported, and does not end the process.
      host.inBackground(adding);
      return adding;
    };
    return { name, remove, emit };
  }

  function list(ctx: RequestContext): object {
    const descriptors = catalog.visibleTo(ctx).map(({ name, definition, modes, input, payload }) => ({
      name,
      description: definition.description,
      // Clients prefer a webhook where one is listed, and a caller with no token would be refused it.
      delivery: ctx.auth || modes.length === 1 ? modes : modes.filter((mode) => mode !== "webhook"),
      inputSchema: input.json,
      payloadSchema: payload.json,
      _meta: definition._meta,
    }));
    return { events: descriptors };
  }

  const nameParam = "name";
  return {
    id: "io.modelcontextprotocol/events",
    capability: { listChanged: true },
    era: "modern",
    define: define as Events["define"],
    methods: {
      "events/list": { input: listParams, handler: (_params, ctx) => list(ctx) },
      "events/poll": { input: pollParams, nameParam, handler: (params, ctx) => poll(catalog, params as never, ctx) },
      "events/stream": {
        input: streamParams,
        nameParam,
        isLongLived: true,
        handler: (params, ctx) => Push.serve(catalog, params as never, ctx),
      },
      "events/subscribe": {
        input: subscribeParams,
        nameParam,
        handler: (params, ctx) => webhooks.subscribe(params as never, ctx),
      },
      "events/unsubscribe": {
        input: unsubscribeParams,
        nameParam,
        handler: (params, ctx) => webhooks.unsubscribe(params as never, ctx),
      },
    },
    listen: {
      eventsListChanged: {
        input: z.object({ eventsListChanged: z.boolean() }),
        async open({ eventsListChanged }, ctx) {
          if (!eventsListChanged) return undefined;
          // A caller is told only of changes to the types that it can see.
          let told = catalog.visibleTo(ctx);
          await ctx.follow(listChanges(), () => {
            const now = catalog.visibleTo(ctx);
            if (now.length !== told.length || now.some((type, index) => type !== told[index]))
              ctx.notify("notifications/events/list_changed");
            told = now;
          });
          return true;
        },
      },
    },
    setup: (host) => catalog.attach(host),
    async start({ isServerless, requireState }) {
      requireState("The Events extension");
      if (isServerless && settings.webhooks)
        throw new Error(
          "Webhooks need a process that lasts, to deliver and retry them between requests, and this host is serverless. Leave out the webhooks option, and clients will use poll and push",
        );
      await webhooks.start();
      isServing = true;
    },
    stop() {
      isServing = false;
      return webhooks.stop();
    },
  };
}

/** Says who may get an event. No event reaches all tenants unless the author has said so. */
function audienceOf(options: EmitOptions, hasTenants: boolean, label: string): Pick<Event, "tenant" | "isUnaddressed"> {
  // `{ tenant: ctx.tenant }` names an audience even when the caller has no tenant.
  const namesTenant = "tenant" in options;
  if (namesTenant && options.allTenants) throw new TypeError(`${label}: give tenant or allTenants, and not both`);
  if (namesTenant) return { tenant: options.tenant ?? null };
  if (options.allTenants) return {};
  if (hasTenants)
    throw new TypeError(
      `${label}: this server has tenants, so pass { tenant }, or { allTenants: true } to reach them all`,
    );
  // The event may come from a worker that lacks the `tenant` option of the servers that deliver it.
  return { tenant: null, isUnaddressed: true };
}
