import { setTimeout as sleep } from "node:timers/promises";
import { type ContentBlock, type Server, ToolError } from "@tripod-mcp/core";
import { z } from "zod";
import { PNG, WAV } from "./media.ts";

const STEP_MS = 50;

export function addTools(server: Server): void {
  const image: ContentBlock = { type: "image", data: PNG, mimeType: "image/png" };
  const embedded: ContentBlock = {
    type: "resource",
    resource: { uri: "test://embedded-resource", mimeType: "text/plain", text: "Embedded text" },
  };
  const returning = (name: string, ...content: ContentBlock[]): void => {
    server.tool(name, { description: `Returns ${content.map(({ type }) => type).join(", ")}` }, () => ({ content }));
  };

  // The suite calls the first tool with no arguments.
  returning("test_simple_text", { type: "text", text: "Plain text" });
  returning("test_image_content", image);
  returning("test_audio_content", { type: "audio", data: WAV, mimeType: "audio/wav" });
  returning("test_embedded_resource", embedded);
  returning("test_multiple_content_types", { type: "text", text: "Three kinds" }, image, embedded);

  server.tool("test_error_handling", { description: "Always fails" }, () => {
    throw new ToolError("This tool fails on purpose");
  });

  for (const name of ["test_tool_with_logging", "test_logging_tool"]) {
    server.tool(name, { description: "Logs as it goes" }, async (_args, ctx) => {
      for (const stage of ["started", "working", "finished"]) {
        ctx.log("info", `The tool has ${stage}`);
        await sleep(STEP_MS);
      }
      return "Logged";
    });
  }

  server.tool("test_tool_with_progress", { description: "Reports progress" }, async (_args, ctx) => {
    for (const done of [0, 50, 100]) {
      ctx.progress(done, 100);
      await sleep(STEP_MS);
    }
    return "Done";
  });

  server.tool("test_reconnection", { description: "Closes its connection before it answers" }, async (_args, ctx) => {
    ctx.disconnect();
    await sleep(2 * STEP_MS);
    return "Resumed";
  });

  server.tool(
    "test_header_param",
    {
      description: "Mirrors an argument in a header",
      input: z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) }),
    },
    ({ region }) => `Region ${region}`,
  );

  server.tool(
    "json_schema_2020_12_tool",
    {
      description: "Takes raw JSON Schema 2020-12",
      input: {
        $schema: "https://json-schema.org/draft/2020-12/schema",
        type: "object",
        $defs: { address: { $anchor: "addressDef", type: "object", properties: { city: { type: "string" } } } },
        properties: {
          address: { $ref: "#/$defs/address" },
          urgent: { type: "boolean" },
          phone: { type: "string" },
          email: { type: "string" },
        },
        allOf: [{ anyOf: [{ required: ["email"] }, { required: ["phone"] }] }],
        if: { required: ["urgent"] },
        // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
        then: { required: ["phone"] },
        else: { required: ["email"] },
        additionalProperties: false,
      },
    },
    ({ phone, email }) => `Contact ${phone ?? email}`,
  );

  for (const kind of ["tool", "prompt"] as const) {
    server.tool(`test_trigger_${kind}_change`, { description: `Announces a change to the ${kind} list` }, () => {
      server.listChanged(`${kind}s`);
      return "Announced";
    });
  }
}
