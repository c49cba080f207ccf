import { readFileSync } from "node:fs";
import { apiKeyVerifier, createServer, toFetchHandler } from "@tripod-mcp/core";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../node/dist/index.js";
import { tripod } from "./tripod.js";

const { SERVER_CARD_SCHEMA, SERVER_JSON_SCHEMA } = process.env;
const PUBLIC = "https://desk.invalid/mcp";
const KEY = "k".repeat(40);
const auth = { resource: PUBLIC, verify: apiKeyVerifier({ key: KEY, subject: "ada" }) };
const icons = [
  { src: "https://desk.invalid/icon.png", mimeType: "image/png", sizes: ["48x48"] },
  { src: `data:image/png;base64,${"A".repeat(300)}` },
];
const ABOUT = {
  version: "1.2.0",
  title: "Desk",
  description: "Books desks",
  websiteUrl: "https://desk.invalid",
  icons,
};
const card = { name: "invalid.desk/desk", repository: { url: "https://desk.invalid/code", source: "github" } };

async function served(options) {
  const server = createServer({ name: "desk", instructions: "For staff", log: () => {}, ...ABOUT, ...options });
  const running = await serve(server, { port: 0 });
  onTestFinished(() => running.close());
  return running.url;
}

test("server.json comes from the card of a server that wants a token, without what the registry would refuse", async () => {
  const { code, stdout, stderr } = await tripod(["server-json", await served({ auth, card }), "--json"]);
  expect(JSON.parse(stdout)).toEqual({
    $schema: expect.stringMatching(/server\.schema\.json$/),
    ...ABOUT,
    ...card,
    icons: [icons[0]],
    remotes: [
      {
        type: "streamable-http",
        url: PUBLIC,
        headers: [expect.objectContaining({ name: "Authorization", isSecret: true })],
      },
    ],
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining("Left out: an icon")]);
});

test("with no card it comes from serverInfo, and the command asks for what that lacks", async () => {
  const url = await served({});
  const [unnamed, local, whole] = await Promise.all(
    [[], ["--name", card.name], ["--name", card.name, "--remote", PUBLIC]].map((flags) =>
      tripod(["server-json", url, ...flags]),
    ),
  );
  expect(unnamed).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("--name") });
  expect(local).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("--remote") });
  expect(JSON.parse(whole.stdout)).toMatchObject({
    name: card.name,
    description: "Books desks",
    remotes: [{ url: PUBLIC }],
  });
});

test("a token in the environment is not used to learn more", async () => {
  const args = ["server-json", await served({ auth }), "--name", card.name, "--remote", PUBLIC];
  expect(await tripod(args, { env: { TRIPOD_TOKEN: KEY } })).toMatchObject({
    code: 3,
    stdout: "",
    stderr: expect.stringContaining("no server card"),
  });
});

test.each([
  [{ card: true }, "card.name"],
  [{ card, description: undefined }, "description"],
  [{ card, description: "d".repeat(101) }, "description"],
  [{ card, websiteUrl: "desk" }, "websiteUrl"],
  [{ card: { ...card, url: "/mcp" } }, "url"],
  [{ card: { ...card, tools: [] } }, "Unrecognized key"],
])("a card that would not fit its schema stops the start: %j", (options, words) => {
  expect(() => createServer({ name: "desk", ...ABOUT, ...options })).toThrow(words);
});

test.skipIf(!SERVER_CARD_SCHEMA || !SERVER_JSON_SCHEMA)("both documents fit their published schemas", async () => {
  const errorsOf = (Validator, schema, document) => {
    const validate = addFormats(new Validator({ strict: false })).compile(schema);
    expect(validate({ ...document, name: "desk" })).toBe(false);
    return validate(document) ? [] : validate.errors;
  };
  const [cardSchema, jsonSchema] = [SERVER_CARD_SCHEMA, SERVER_JSON_SCHEMA].map((file) =>
    JSON.parse(readFileSync(file, "utf8")),
  );
  const url = await served({ auth, card });
  const servedCard = await (await fetch(`${url}/server-card`)).json();
  expect(errorsOf(Ajv2020, { ...cardSchema, $ref: "#/$defs/ServerCard" }, servedCard)).toEqual([]);
  expect(errorsOf(Ajv, jsonSchema, JSON.parse((await tripod(["server-json", url])).stdout))).toEqual([]);
});

test("a mounted server with a host for each tenant gives each its own card, and an unknown host none", async () => {
  const resource = (host) => (host === "a.desk.invalid" ? `https://${host}/mcp` : undefined);
  const server = createServer({
    name: "desk",
    log: () => {},
    ...ABOUT,
    card,
    auth: { resource, verify: () => undefined },
  });
  const handler = toFetchHandler(server, { allowedHosts: ["*.desk.invalid"] });
  onTestFinished(() => handler.close());
  const cardAt = (host) => handler(new Request(`https://${host}/mcp/server-card`, { headers: { host } }));
  expect((await (await cardAt("a.desk.invalid")).json()).remotes[0].url).toBe("https://a.desk.invalid/mcp");
  expect([(await cardAt("b.desk.invalid")).status, (await cardAt("other.invalid")).status]).toEqual([404, 403]);
});
