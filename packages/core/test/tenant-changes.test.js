import { expect, onTestFinished, test, vi } from "vitest";
import { createModule, testClient } from "../dist/index.js";
import { makeServer } from "./support.js";

const URI = "notes://all";
const BOTH = ["tools", URI];

test.for(["2026-07-28", "2025-11-25"])("a change reaches only the tenant that it names, in %s", async (version) => {
  const server = makeServer({ tenant: (ctx) => ctx.header("x-tenant") });
  server.tool("run", {}, () => "");
  server.resource(URI, { name: "notes" }, () => "");
  const heard = (tenant, options) =>
    testClient(server, { version, headers: { "x-tenant": tenant } }).listen(
      () => server.listChanged("tools", options).then(() => server.resourceUpdated(URI, options)),
      { uris: [URI] },
    );
  const byTenant = async (options) => ({ acme: await heard("acme", options), none: await heard(undefined, options) });

  expect(await byTenant({ tenant: "acme" })).toEqual({ acme: BOTH, none: [] });
  expect(await byTenant({ tenant: undefined })).toEqual({ acme: [], none: BOTH });
  expect(await byTenant({})).toEqual({ acme: BOTH, none: BOTH });
  expect(await byTenant(undefined)).toEqual({ acme: BOTH, none: BOTH });
});

function serverWithModules(options, isOwn = (ctx, tenant) => ctx.tenant === tenant) {
  const server = makeServer({ tenant: (ctx) => ctx.header("x-tenant"), ...options });
  const visible = vi.fn(isOwn);
  server.tool("first", {}, () => "");
  const [acme, globex] = ["acme", "globex"].map((tenant) => {
    const module = createModule({ visible: (ctx) => visible(ctx, tenant) });
    for (const name of ["a", "b", "c"]) module.tool(name, name === "b" ? { visible: () => false } : {}, () => "");
    server.include(module, { prefix: `${tenant}_` });
    return module;
  });
  server.tool("last", {}, () => "");
  return { acme, globex, visible, clientOf: (tenant) => testClient(server, { headers: { "x-tenant": tenant } }) };
}

test.for([undefined, 100])(
  "a list asks each module's visible once, and keeps its order (pageSize %s)",
  async (pageSize) => {
    const { acme, visible, clientOf } = serverWithModules({ pageSize });
    const names = async (tenant) => (await clientOf(tenant).list("tools")).map(({ name }) => name);
    expect(await names("globex")).toEqual(["first", "globex_a", "globex_c", "last"]);
    expect(visible).toHaveBeenCalledTimes(2);
    const added = acme.tool("d", {}, () => "");
    expect(await names("acme")).toEqual(["first", "acme_a", "acme_c", "last", "acme_d"]);
    added.remove();
    acme.tool("e", {}, () => "");
    expect(await names("acme")).toEqual(["first", "acme_a", "acme_c", "last", "acme_e"]);
    expect(await names(undefined)).toEqual(["first", "last"]);
  },
);

async function afterContextHasAged(tenant, context, isOwn) {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  const { acme, clientOf } = serverWithModules({ context }, isOwn);
  return clientOf(tenant).listen(async () => {
    context.mockClear().mockReturnValue({ member: "acme" });
    vi.advanceTimersByTime(60_000);
    acme.tool("d", {}, () => "");
    await new Promise(setImmediate);
  });
}

test("a change to one tenant's module loads no other tenant's context", async () => {
  const context = vi.fn();
  expect(await afterContextHasAged("globex", context)).toEqual([]);
  expect(context).not.toHaveBeenCalled();
  expect(await afterContextHasAged("acme", context)).toEqual(["tools"]);
  expect(context).toHaveBeenCalledTimes(1);
});

test("a visible that reads the context judges a change by a fresh one", async () => {
  const context = vi.fn(() => ({}));
  expect(await afterContextHasAged("x", context, (ctx, tenant) => ctx.context.member === tenant)).toEqual(["tools"]);
});
