import { createServer, serve } from "@tripod-mcp/node";
import { afterAll, expect, test } from "vitest";
import { AUTH, clientOf, gateway } from "./support/index.js";

const files = createServer({ name: "files", version: "1.0.0", log: "silent" });
files.resource("file:///payroll", { name: "payroll" }, () => "Payroll");
files.resource("file:///admin/{name}", { name: "admin" }, () => "Admin");
files.resource("file:///{+path}", { name: "any" }, ({ path }) => `File ${path}`);
const served = await serve(files, { port: 0, signals: false });
afterAll(() => served.close());

const url = String(served.url);
const isGuarded = ({ name }) => name !== "file:///{+path}";
const GUARDED = [
  "file:///payroll",
  "file:///%70ayroll",
  "file:///pay\troll",
  "file:///admin//keys",
  "file:///admin/keys",
  "file:///%61dmin/keys",
  "file:///./admin/keys",
];

test.for([
  ["filter", { filter: (item, ctx) => !isGuarded(item) || ctx.auth.scopes.includes("admin") }],
  ["scopes", { scopes: (item) => (isGuarded(item) ? ["admin"] : []) }],
])("a wide template is no way round the %s of what it also matches", async ([, options]) => {
  const server = gateway({ url, ...options }, AUTH);
  const [ada, bob] = [["admin"], []].map((scopes) => clientOf(server, { auth: { subject: "s", scopes } }));
  for (const uri of GUARDED) await expect(bob.read(uri), uri).rejects.toThrow();
  expect((await bob.read("file:///notes")).text).toBe("File notes");
  expect((await ada.read("file:///admin/keys")).text).toBe("Admin");
});

test("a hidden wide template leaves the narrow ones", async () => {
  const client = clientOf(gateway({ url, filter: isGuarded }));
  expect((await client.read("file:///admin/keys")).text).toBe("Admin");
  await expect(client.read("file:///notes")).rejects.toThrow(/not found/i);
});
