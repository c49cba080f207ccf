import { z } from "zod";

export const API_KEY = "a-key-that-only-these-tests-know-0123456789";

export function addWhoami(server, name = "whoami", access = {}) {
  const output = z.object({ subject: z.string(), scopes: z.array(z.string()) });
  server.tool(name, { description: "Name the caller", output, ...access }, (_args, { auth }) => auth);
  return server;
}
