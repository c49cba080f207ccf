import type { ContentBlock, PromptResult, Server } from "@tripod-mcp/core";
import { z } from "zod";
import { PNG } from "./media.ts";

export function addResources(server: Server): void {
  server.resource(
    "test://static-text",
    { name: "text", description: "Some text", mimeType: "text/plain" },
    () => "Static text",
  );
  server.resource("test://static-binary", { name: "pixel", description: "An image", mimeType: "image/png" }, () =>
    Uint8Array.from(atob(PNG), (byte) => byte.charCodeAt(0)),
  );
  server.resource("test://watched-resource", { name: "watched", description: "Can be subscribed to" }, () => "Watched");
  server.resource(
    "test://template/{id}/data",
    { name: "data", description: "Data by id", mimeType: "application/json" },
    ({ id }) => JSON.stringify({ id }),
  );
}

export function addPrompts(server: Server): void {
  const about = (content: ContentBlock): PromptResult => ({
    messages: [
      { role: "user", content },
      { role: "user", content: { type: "text", text: "Describe the above" } },
    ],
  });
  server.prompt("test_simple_prompt", { description: "Has no arguments" }, () => "A simple prompt");
  server.prompt(
    "test_prompt_with_arguments",
    {
      description: "Has two arguments",
      input: z.object({ arg1: z.string(), arg2: z.string() }),
      complete: { arg1: ["test", "text"] },
    },
    ({ arg1, arg2 }) => `The arguments are ${arg1} and ${arg2}`,
  );
  server.prompt(
    "test_prompt_with_embedded_resource",
    { description: "Embeds a resource", input: z.object({ resourceUri: z.string() }) },
    ({ resourceUri }) =>
      about({ type: "resource", resource: { uri: resourceUri, mimeType: "text/plain", text: "Embedded text" } }),
  );
  server.prompt("test_prompt_with_image", { description: "Holds an image" }, () =>
    about({ type: "image", data: PNG, mimeType: "image/png" }),
  );
}
