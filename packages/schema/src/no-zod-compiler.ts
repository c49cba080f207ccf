import type * as z from "zod";

/** Stands in for `zod-compiler.ts` on a runtime that forbids generated code, and so keeps 30 KB out of its bundle. */
export const compileZod = (schema: z.ZodType): z.ZodType => schema;
