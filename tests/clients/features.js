import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { agreeTo } from "./scenarios.js";

const ORDER = {
  id: "3f2b8c1e-5d4a-4b6f-9a7e-0c1d2e3f4a5b",
  placedAt: "2026-03-01T12:00:00Z",
  note: null,
  lines: [
    { sku: "thé-🍵", price: 4.5 },
    { sku: "line\nbreak", price: "free" },
  ],
  tags: { channel: "web" },
  position: [52.5, 13.4],
};

/** Like `SCENARIOS`, for the tools of servers/features.js. */
export const FEATURES = {
  async "fills in a form, and confirms in a second round"(connection) {
    const asked = [];
    connection.answer = (question) => {
      const content = { name: "Ada", seating: "outside", extras: ["cake"] };
      return asked.push(question) === 1 ? { action: "accept", content } : agreeTo(question);
    };
    expect(JSON.parse(await connection.text("book"))).toEqual({
      name: "Ada",
      seating: "outside",
      extras: ["cake"],
      guests: 2,
      newsletter: false,
    });
    expect(asked.map(({ message }) => message)).toEqual(["Book a table", "A table for 2?"]);
    expect(asked[0].requestedSchema).toMatchObject({
      required: ["name", "seating"],
      properties: {
        name: { type: "string", minLength: 1, description: "Who is coming" },
        email: { type: "string", format: "email" },
        guests: { type: "integer", minimum: 1, maximum: 8, default: 2 },
        seating: { type: "string", enum: ["inside", "outside"] },
        extras: { type: "array", items: { enum: ["cake", "flowers"] } },
        newsletter: { type: "boolean", default: false },
      },
    });
  },

  async "declines a form"(connection) {
    connection.answer = () => ({ action: "decline" });
    expect(await connection.text("book")).toBe("decline");
  },

  async "samples twice in one round"(connection) {
    connection.answer = ({ messages: [{ content }] }) => ({
      model: "shouter",
      role: "assistant",
      content: { type: "text", text: content.text.toUpperCase() },
    });
    expect(await connection.text("name_pets")).toBe("shouter: CAT, shouter: DOG");
  },

  async "gets structured output that passes its own check of the listed schema"(connection) {
    // The clients check a result only once they have listed its tool.
    await connection.client.listTools();
    const { structuredContent } = await connection.call("order", { ...ORDER, margin: 0.4 });
    expect(structuredContent).toEqual({ ...ORDER, status: "open" });
  },

  async "gets output that is not an object"(connection) {
    await connection.client.listTools();
    const { structuredContent, content } = await connection.call("primes");
    expect(JSON.parse(content[0].text)).toEqual([2, 3, 5]);
    // Handshake revisions have objects alone as structured content.
    expect(structuredContent).toEqual(connection.isModern ? [2, 3, 5] : undefined);
  },

  async "hears that each list has changed, and finds what was added"(connection) {
    const { client } = connection;
    const listers = { tools: "listTools", prompts: "listPrompts", resources: "listResources" };
    const filter = { toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true };
    const subscription = connection.isModern ? await client.listen(filter) : undefined;
    for (const [list, lister] of Object.entries(listers)) {
      const name = randomUUID();
      expect(client.getServerCapabilities()[list].listChanged).toBe(true);
      await connection.call("add", { list, name });
      await connection.heard(`notifications/${list}/list_changed`);
      expect((await client[lister]())[list]).toContainEqual(expect.objectContaining({ name }));
    }
    await subscription?.close();
  },
};
