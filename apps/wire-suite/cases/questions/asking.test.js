import { describe, expect } from "vitest";
import { Client } from "../../support/client.js";
import { ASKING_VERSIONS, BOTH_ERAS, featureSuite } from "../../support/feature-suite.js";
import { ALL_VERSIONS } from "../../support/requests.js";
import { ACCEPT, running, SURE, valuesOf } from "../../support/steps.js";

const rule = featureSuite({ limits: { questionRounds: 4 } });

const SIGN_IN = ["elicit", "login", { message: "Sign in", url: "https://features.test/login" }];
const PROMPT = { messages: [{ role: "user", content: { type: "text", text: "2+2?" } }], maxTokens: 5 };
const SAMPLED = { role: "assistant", model: "m", content: { type: "text", text: "4" } };
const ADA = { action: "accept", content: { name: "Ada", age: 36 } };

/** Gives the answers in order, and the last again when they run out. */
const converse = (client, steps, ...answers) =>
  client.converse("tools/call", running(steps), (_question, index) => answers[index] ?? answers.at(-1));
const messagesOf = ({ asked }) => asked.map(({ params }) => params.message);
const withCapabilities = ({ wire, version }, capabilities) => Client.connect(wire, version, { capabilities });

describe("kinds of question", () => {
  rule("a confirmation is a form with no fields, and only accept means yes", ASKING_VERSIONS, async (client) => {
    for (const action of ["accept", "decline", "cancel"]) {
      const talk = await converse(client, [SURE], { action });
      expect(valuesOf(talk)).toEqual([action === "accept"]);
      expect(talk.asked).toMatchObject([{ method: "elicitation/create", params: { message: "Sure?" } }]);
      expect(talk.asked[0].params.requestedSchema.properties).toEqual({});
    }
  });

  rule("a form's answer is validated, given its defaults and stripped", ASKING_VERSIONS, async (client) => {
    const talk = await converse(client, [["form", "who"]], { action: "accept", content: { name: "Ada", admin: true } });
    expect(talk.asked[0].params.requestedSchema).toMatchObject({
      properties: { name: { type: "string", minLength: 2 }, age: { type: "integer", minimum: 0 } },
      required: ["name"],
    });
    expect(valuesOf(talk)).toEqual([{ action: "accept", content: { name: "Ada", age: 30 } }]);
  });

  rule("a declined form has no content, whatever came with it", BOTH_ERAS, async (client) => {
    expect(valuesOf(await converse(client, [["form", "who"]], { ...ADA, action: "decline" }))).toEqual([
      { action: "decline" },
    ]);
  });

  rule("an answer that the schema refuses is asked for again, with the reason", ASKING_VERSIONS, async (client) => {
    const talk = await converse(client, [["form", "who"]], { action: "accept", content: { name: "A" } }, ACCEPT, ADA);
    expect(messagesOf(talk)).toEqual(["Fill in who", ...Array(2).fill(expect.stringMatching(/not valid.*name/))]);
    expect(valuesOf(talk)).toEqual([ADA]);
  });

  rule("what is no answer at all is -32602, and the handler does not go on", BOTH_ERAS, async (client) => {
    const [past] = client.marks();
    for (const malformed of [{}, { action: "yes" }, { action: "accept", content: "text" }, SAMPLED]) {
      const { error } = await converse(client, [SURE, ["mark", past]], malformed);
      expect(error.code).toBe(-32602);
    }
    expect(await past.count()).toBe(0);
  });

  rule("multiple choice is asked where the revision has it", ASKING_VERSIONS, async (client) => {
    const chosen = { action: "accept", content: { toppings: ["egg"] } };
    const talk = await converse(client, [["form", "pizza", "toppings"]], chosen);
    if (client.version === "2025-06-18") expect(talk).toMatchObject({ asked: [], error: { code: -32021 } });
    else expect(valuesOf(talk)).toEqual([chosen]);
  });

  rule("a URL question has an elicitationId under 2025-11-25 alone", BOTH_ERAS, async (client) => {
    const talk = await converse(client, [SIGN_IN], ACCEPT);
    const elicitationId = client.isModern ? undefined : expect.any(String);
    expect(talk.asked[0].params).toEqual({ mode: "url", ...SIGN_IN[2], elicitationId });
    expect(valuesOf(talk)).toEqual([ACCEPT]);
  });

  rule("the client's model and roots can be asked", ALL_VERSIONS, async (client) => {
    const roots = [{ uri: "file:///project", name: "project" }];
    const talk = await converse(client, [["sample", "sum", PROMPT], ["roots"]], SAMPLED, { roots });
    expect(talk.asked).toMatchObject([{ method: "sampling/createMessage", params: PROMPT }, { method: "roots/list" }]);
    expect(valuesOf(talk)).toEqual([SAMPLED, roots]);
  });

  rule("a prompt and a resource ask as a tool does", BOTH_ERAS, async (client) => {
    const steps = JSON.stringify([SURE]);
    const prompt = await client.converse("prompts/get", { name: "text", arguments: { steps } }, () => ACCEPT);
    const read = await client.converse("resources/read", { uri: `run://${encodeURIComponent(steps)}` }, () => ACCEPT);
    expect([valuesOf(prompt), valuesOf(read)]).toEqual([[true], [true]]);
    if (client.isModern) expect(read.result).toMatchObject({ ttlMs: 0, cacheScope: "private" });
  });
});

describe("rounds", () => {
  rule("questions asked together share a round, and each gets its own answer", BOTH_ERAS, async (client) => {
    const [runs] = client.marks();
    const steps = [
      ["mark", runs],
      ["together", ["confirm", "A?"], ["confirm", "B?"], ["form", "who"]],
    ];
    const talk = await converse(client, steps, { action: "decline" }, ACCEPT, ADA);
    expect(valuesOf(talk)).toEqual([2, [false, true, ADA]]);
  });

  rule("questions asked in turn take a round each, and none is asked twice", BOTH_ERAS, async (client) => {
    const [runs] = client.marks();
    const talk = await converse(client, [["mark", runs], ["form", "who"], SURE], ADA, ACCEPT);
    expect(messagesOf(talk)).toEqual(["Fill in who", "Sure?"]);
    expect(valuesOf(talk)).toEqual([3, ADA, true]);
  });

  rule("the same words asked twice need two answers", BOTH_ERAS, async (client) => {
    expect(valuesOf(await converse(client, [SURE, SURE], ACCEPT, { action: "decline" }))).toEqual([true, false]);
  });

  rule("a question that has changed since it was answered is asked again", BOTH_ERAS, async (client) => {
    const [amount] = client.marks();
    const talk = await client.converse("tools/call", running([["confirmAmount", amount]]), async (_question, index) => {
      if (index > 0) return { action: "decline" };
      await amount.set();
      return ACCEPT;
    });
    expect(messagesOf(talk)).toEqual(["Pay 0?", "Pay 1?"]);
    expect(valuesOf(talk)).toEqual([false]);
  });

  rule("once runs its work in one round, and gives its value to the later ones", BOTH_ERAS, async (client) => {
    const [work] = client.marks();
    const talk = await converse(client, [["once", "charge", ["mark", work]], SURE, SURE], ACCEPT);
    expect(valuesOf(talk)).toEqual([1, true, true]);
    expect(await work.count()).toBe(1);
  });

  rule("callId is the same in every round, and new in every call", BOTH_ERAS, async (client) => {
    const call = async () => valuesOf(await converse(client, [["once", "id", ["callId"]], SURE, ["callId"]], ACCEPT));
    const [first, , last] = await call();
    expect(last).toBe(first);
    expect((await call())[0]).not.toBe(first);
  });

  rule(
    "the signal aborts when a question ends the round, and not in the round that finishes",
    BOTH_ERAS,
    async (client) => {
      const [aborts] = client.marks();
      const talk = await converse(
        client.but({ compared: false }),
        [["markOnAbort", aborts], SURE, ["aborted"]],
        ACCEPT,
      );
      expect(valuesOf(talk)).toEqual([true, false]);
      expect(await aborts.count()).toBe(1);
    },
  );

  rule("a call that asks more rounds than limits.questionRounds fails", BOTH_ERAS, async (client) => {
    expect(valuesOf(await converse(client, Array(4).fill(SURE), ACCEPT))).toHaveLength(4);
    const { asked, error } = await converse(client, Array(5).fill(SURE), ACCEPT);
    expect(asked).toHaveLength(4);
    expect(error.message).toContain("limits.questionRounds");
  });

  rule("a catch cannot carry on past a question that has no answer", async (client) => {
    const [past] = client.marks();
    const { resultType } = await client.result(
      "tools/call",
      running([
        ["attempt", SURE],
        ["mark", past],
      ]),
    );
    expect(resultType).toBe("input_required");
    expect(await past.count()).toBe(0);
  });
});

describe("a client that cannot be asked", () => {
  const KINDS = ["form", "url", "sampling", "roots"];
  const canAsk = (client) => client.perform(KINDS.map((kind) => ["canAsk", kind]));

  rule("gets -32021 with what it lacks, and a catch cannot carry on", BOTH_ERAS, async (able) => {
    const client = await withCapabilities(able, {});
    const [past] = client.marks();
    for (const [step, requiredCapabilities] of [
      [SURE, { elicitation: { form: {} } }],
      [SIGN_IN, { elicitation: { url: {} } }],
      [["sample", "sum", PROMPT], { sampling: {} }],
      [["roots"], { roots: {} }],
    ]) {
      const { status, json } = await client.send(
        "tools/call",
        running([
          ["attempt", step],
          ["mark", past],
        ]),
      );
      expect(json.error).toMatchObject({ code: -32021, data: { requiredCapabilities } });
      if (client.isModern) expect(status).toBe(400);
    }
    expect(await past.count()).toBe(0);
  });

  rule("is asked none of a round that it cannot answer whole", BOTH_ERAS, async (able) => {
    const client = await withCapabilities(able, { elicitation: {} });
    const talk = await converse(client, [["together", SURE, ["roots"]]], ACCEPT);
    expect(talk).toMatchObject({ asked: [], error: { code: -32021 } });
  });

  rule("is not offered tools for sampling unless it declares them", BOTH_ERAS, async (client) => {
    const step = ["sample", "sum", { ...PROMPT, tools: [{ name: "add", inputSchema: { type: "object" } }] }];
    const { error } = await converse(client, [step], SAMPLED);
    expect(error.data.requiredCapabilities).toEqual({ sampling: { tools: {} } });
    const able = await withCapabilities(client, { sampling: { tools: {} } });
    expect(valuesOf(await converse(able, [step], SAMPLED))).toEqual([SAMPLED]);
  });

  rule("canAsk follows the revision", ALL_VERSIONS, async (client) => {
    expect(await canAsk(client)).toEqual([client.version >= "2025-06-18", client.version >= "2025-11-25", true, true]);
  });

  rule("canAsk follows the capabilities, where elicitation with no mode means forms", BOTH_ERAS, async (client) => {
    expect(await canAsk(await withCapabilities(client, {}))).toEqual([false, false, false, false]);
    expect(await canAsk(await withCapabilities(client, { elicitation: {} }))).toEqual([true, false, false, false]);
    const urlOnly = await withCapabilities(client, { elicitation: { url: {} } });
    expect(await canAsk(urlOnly)).toEqual([false, true, false, false]);
  });

  rule("a handshake request with no session, or that admits no stream, is told why", ["2025-11-25"], async (client) => {
    const sessionless = await client.but({ session: undefined }).error("tools/call", running([SURE]));
    expect(sessionless).toMatchObject({ code: -32021, message: expect.stringContaining("Mcp-Session-Id") });
    const { json } = await client.send("tools/call", running([SURE]), { headers: { accept: "application/json" } });
    expect(json.error).toMatchObject({ code: -32021, message: expect.stringContaining("text/event-stream") });
  });
});
