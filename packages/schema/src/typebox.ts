type TypeBox = Pick<typeof import("typebox/schema"), "Compile" | "Errors">;

/** Loaded when a raw JSON Schema is first used, so that a server without one never pays for it. */
export let typebox: TypeBox;

export async function loadTypeBox(): Promise<void> {
  const { Compile, Errors } = await import("typebox/schema");
  typebox = { Compile, Errors };
}
