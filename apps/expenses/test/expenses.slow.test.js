import { randomBytes, randomUUID } from "node:crypto";
import { ERAS, HANDSHAKE_CLIENT } from "@tripod-mcp/client-tests/connect";
import { REFUSAL_LINES, startServer } from "@tripod-mcp/harness";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { canRun, PUBLIC_URL, startSurroundings } from "./surroundings.js";

const MAIN = new URL("../dist/main.js", import.meta.url);
const TAXI = { description: "Taxi", category: "travel", cents: 1250 };
const YES = { action: "accept", content: {} };

describe.skipIf(!canRun)("the expenses service, on two replicas", () => {
  let world;
  let replicas;
  /** Each test has a tenant of its own. */
  let tenant;

  beforeAll(async () => {
    world = await startSurroundings();
    replicas = await Promise.all([0, 1].map(() => startServer("node", MAIN, { env: world.env })));
  });
  afterAll(async () => {
    await Promise.all(replicas?.map((replica) => replica.stop()) ?? []);
    await world.stop();
  });
  beforeEach(() => {
    tenant = randomUUID();
  });

  /** Sends a client's requests to the replicas in turn, as a load balancer does. */
  function balancer() {
    let turn = 0;
    return { url: replicas[0].url, fetch: (_url, init) => fetch(replicas[turn++ % 2].url, init) };
  }
  const signIn = (sub, claims, kind) => world.signIn(balancer(), { sub, org_id: tenant, ...claims }, kind);
  const signInToApprove = (sub, kind) => signIn(sub, { scope: "expenses:approve" }, kind);
  const submit = async (user) => (await user.call("submit_expense", TAXI)).structuredContent.id;
  const listed = async (user, args) => (await user.call("list_expenses", args)).structuredContent.expenses;
  const toolsOf = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);
  const payoutsOf = (id) => world.sql`select payee, cents from payouts where expense_id = ${id}`;
  const auditRows = (count) =>
    vi.waitFor(async () => {
      const rows = await world.sql`select * from audit where tenant = ${tenant}`;
      expect(rows).toHaveLength(count);
      return rows;
    }, 20_000);

  test("a client with no token is told where to sign in, and a token must be for this service and a tenant", async () => {
    const { status, headers } = await fetch(replicas[0].url, { method: "POST" });
    const path = "/.well-known/oauth-protected-resource/mcp";
    expect([status, headers.get("www-authenticate")]).toEqual([401, expect.stringContaining(PUBLIC_URL + path)]);
    const metadata = await (await fetch(new URL(path, replicas[1].url))).json();
    expect(metadata).toMatchObject({
      authorization_servers: [world.env.ISSUER],
      scopes_supported: ["expenses:approve"],
    });
    await expect(signIn("ann", { aud: "https://other.example" })).rejects.toThrow(/401|audience/);
    await expect(signIn("ann", { org_id: undefined })).rejects.toThrow(/401|tenant/);
  });

  test("a tenant can neither list nor approve the expenses of another", async () => {
    const ann = await signIn("ann");
    const [first, second] = [await submit(ann), await submit(ann)];
    expect((await listed(await signIn("bob"))).map(({ id }) => id)).toEqual([second, first]);
    expect(await listed(ann, { before: second })).toEqual([{ ...TAXI, id: first, submitter: "ann", approver: null }]);
    const outsider = await signIn("eve", { org_id: "other", scope: "expenses:approve" });
    expect(await listed(outsider)).toEqual([]);
    expect(await outsider.text("approve_expense", { id: first })).toBe(`There is no expense ${first}`);
  });

  test("the billing webhook changes a tenant's tools, and a client on the other replica is told", async () => {
    const ann = await world.signIn({ url: replicas[0].url }, { sub: "ann", org_id: tenant }, HANDSHAKE_CLIENT);
    expect(await toolsOf(ann)).not.toContain("spending_report");
    await expect(ann.call("spending_report")).rejects.toThrow(/Unknown tool/);
    expect(await world.changePlan(replicas[1], { tenant, plan: "business" })).toBe(204);
    await ann.heard("notifications/tools/list_changed");
    expect(await toolsOf(ann)).toContain("spending_report");
    expect(await toolsOf(await signIn("eve", { org_id: "other" }))).not.toContain("spending_report");

    const bob = await signInToApprove("bob");
    bob.answer = () => YES;
    for (const id of [await submit(ann), await submit(ann)]) await bob.call("approve_expense", { id });
    await submit(ann);
    expect((await ann.call("spending_report")).structuredContent).toEqual({
      totals: [{ category: "travel", cents: 2500 }],
    });
  });

  test("a webhook that is wrongly signed, malformed, too large or out of date changes nothing", async () => {
    const upgrade = (data, options) => world.changePlan(replicas[0], { tenant, plan: "business", ...data }, options);
    expect(await world.changePlan(replicas[1], { tenant, plan: "free" })).toBe(204);
    expect(await upgrade({}, { secret: `whsec_${randomBytes(24).toString("base64")}` })).toBe(401);
    expect(await upgrade({ plan: "gold" })).toBe(400);
    expect(await upgrade({ padding: "x".repeat(100_000) })).toBe(413);
    expect(await upgrade({}, { timestamp: new Date(0) })).toBe(204);
    expect(await world.sql`select plan from plans where tenant = ${tenant}`).toEqual([{ plan: "free" }]);
  });

  test("a tenant's users share one quota on both replicas, which an upgrade raises", async () => {
    const users = [await signIn("ann"), await signIn("bob")];
    const results = await Promise.all(Array.from({ length: 16 }, (_, n) => users[n % 2].call("submit_expense", TAXI)));
    const refusals = results.filter(({ isError }) => isError).map(({ content }) => content[0].text);
    expect(refusals).toEqual(Array(6).fill(expect.stringContaining("Try again")));
    expect(await listed(users[0])).toHaveLength(10);
    expect(await submit(await signIn("eve", { org_id: randomUUID() }))).toBeGreaterThan(0);
    await world.changePlan(replicas[0], { tenant, plan: "business" });
    await submit(users[0]);
    expect(await listed(users[0])).toHaveLength(11);
  });

  test.for(ERAS)("an expense is paid once it is confirmed, and no sooner ($name)", async (kind) => {
    const ann = await signInToApprove("ann", kind);
    const id = await submit(ann);
    expect(await ann.text("approve_expense", { id })).toMatch(/^Somebody else/);
    const bob = await signInToApprove("bob", kind);
    bob.answer = () => ({ action: "decline" });
    expect(await bob.text("approve_expense", { id })).toBe("Nothing was paid");
    expect(await payoutsOf(id)).toEqual([]);
    bob.answer = vi.fn(() => YES);
    expect(await bob.text("approve_expense", { id })).toBe("Paid $12.50 to ann");
    expect(bob.answer).toHaveBeenCalledExactlyOnceWith(
      expect.objectContaining({ message: 'Pay $12.50 to ann for "Taxi"?' }),
    );
    expect(await payoutsOf(id)).toEqual([{ payee: "ann", cents: 1250 }]);
  });

  test("an open question locks nothing, and of two approvers the later is told of the earlier", async () => {
    const id = await submit(await signIn("ann"));
    const [bob, cy] = [await signInToApprove("bob"), await signInToApprove("cy")];
    cy.answer = () => YES;
    bob.answer = () => cy.call("approve_expense", { id }).then(() => YES);
    expect(await bob.text("approve_expense", { id })).toBe(`Expense ${id} was already approved by cy`);
    expect(await payoutsOf(id)).toHaveLength(1);
  });

  test("an approval whose payout cannot be written is rolled back", async () => {
    const id = await submit(await signIn("ann"));
    await world.sql`insert into payouts values (${id}, 'in the way', 1)`;
    const bob = await signInToApprove("bob");
    bob.answer = () => YES;
    const told = await bob.text("approve_expense", { id }).catch(({ message }) => message);
    expect(told).toMatch(/Internal error/);
    expect(await listed(bob)).toMatchObject([{ id, approver: null }]);
  });

  test("the imported API is asked for the caller's tenant, which the model cannot name", async () => {
    const ann = await signIn("ann");
    const { inputSchema } = (await ann.client.listTools()).tools.find(({ name }) => name === "find_vendors");
    expect(Object.keys(inputSchema.properties)).toEqual(["search"]);
    const found = await ann.call("find_vendors", { search: "taxi" });
    expect(found.structuredContent).toEqual({ askedFor: `/tenants/${tenant}/vendors?search=taxi` });
    expect(await ann.text("find_vendors", { tenantId: "other" })).not.toContain("/tenants/other");
  });

  test("the audit table tells who tried to approve without permission, and has every other call", async () => {
    const [ann, bob] = [await signIn("ann"), await signInToApprove("bob")];
    const id = await submit(ann);
    await expect(ann.call("approve_expense", { id })).rejects.toThrow();
    await ann.call("submit_expense", { ...TAXI, description: "\0\ud800" });
    await expect(ann.call("no\0tool")).rejects.toThrow();
    bob.answer = () => YES;
    await bob.call("approve_expense", { id });

    const rows = await auditRows(6);
    expect(rows.map(({ subject, name, outcome }) => `${subject} ${name} ${outcome}`).toSorted()).toEqual([
      "ann approve_expense denied",
      "ann no\\0tool invalid",
      "ann submit_expense invalid",
      "ann submit_expense ok",
      "bob approve_expense input-required",
      "bob approve_expense ok",
    ]);
    expect(rows.find(({ outcome }) => outcome === "denied").args).toEqual({ id });
    expect(new Set(rows.filter(({ subject }) => subject === "bob").map((row) => row.call_id)).size).toBe(1);
  });

  test("a replica that is stopped during a question loses neither the approval nor its audit rows", async () => {
    const leaving = await startServer("node", MAIN, { env: world.env });
    let { url } = leaving;
    const target = { url, fetch: (_url, init) => fetch(url, init) };
    const id = await submit(await signIn("ann"));
    const bob = await world.signIn(target, { sub: "bob", org_id: tenant, scope: "expenses:approve" });
    bob.answer = async () => {
      await leaving.stop("SIGTERM");
      ({ url } = replicas[0]);
      return YES;
    };
    expect(await bob.text("approve_expense", { id })).toBe("Paid $12.50 to ann");
    expect(await leaving.exited).toEqual({ code: 0, signal: null });
    expect(leaving.stderr.replace(REFUSAL_LINES, "")).toBe("");
    await auditRows(3);
  });
});
