import * as z from "zod";

/** Gives a schema that parses as this one does, through generated code. */
export const compileZod = (schema: z.ZodType): z.ZodType => z.compile(schema);
