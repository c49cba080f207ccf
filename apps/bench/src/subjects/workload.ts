import { z } from "zod";

export const SERVER_INFO = { name: "bench", version: "1.0.0" };

const searchInput = () =>
  z.object({
    query: z.string().min(1).describe("What to look for"),
    limit: z.int().min(1).max(100).describe("How many to return"),
    order: z.enum(["newest", "oldest"]).optional(),
  });

export type Search = z.infer<ReturnType<typeof searchInput>>;

/** What every subject serves. Each tool has a schema of its own, made once. */
export const TOOLS = Array.from({ length: Number(process.env.BENCH_TOOLS ?? 20) }, (_, index) => ({
  name: `search_${index}`,
  description: `Search collection ${index}`,
  input: searchInput(),
}));

/** The answer depends on the arguments, and stays small when they are large. */
export function search({ query, limit }: Search): string {
  return `${limit} results for ${query.length} characters`;
}

export function searchResult(args: Search) {
  return { content: [{ type: "text" as const, text: search(args) }] };
}
