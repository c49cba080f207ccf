import * as z from "zod";

const callback = z.custom((value) => typeof value === "function", "expected a function");
const displayMode = z.enum(["inline", "fullscreen", "pip"]);
const wanted = z.strictObject({}, "ask for it with {}").optional();
// A host writes these origins into a Content Security Policy, where a space, a quote, a comma or a semicolon is syntax.
const ORIGIN = /^(https?|wss?):\/\/((\*\.)?[a-z\d.-]+|\[[\da-f:]+\])(:(\d+|\*))?(\/[\w./%@~+-]*)?$/i;
const origins = z.array(z.string().regex(ORIGIN, 'expected an origin, as in "https://*.example.com"')).optional();

export const optionsShape = z.strictObject({ showsViews: callback.optional() });

/** These fields go under a view's `_meta.ui`. The rest of its definition is checked as a resource's. */
export const viewMetaShape = z
  .object({
    csp: z
      .strictObject({
        connectDomains: origins,
        resourceDomains: origins,
        frameDomains: origins,
        baseUriDomains: origins,
      })
      .optional(),
    permissions: z
      .strictObject({ camera: wanted, microphone: wanted, geolocation: wanted, clipboardWrite: wanted })
      .optional(),
    domain: z.string().min(1).optional(),
    prefersBorder: z.boolean().optional(),
    availableDisplayModes: z.array(displayMode).min(1).optional(),
    preferredDisplayMode: displayMode.optional(),
  })
  .refine(
    ({ availableDisplayModes: all, preferredDisplayMode: one }) => !all || !one || all.includes(one),
    "preferredDisplayMode must be one of availableDisplayModes",
  );

export const sourceShape = z
  .object({
    html: z.union([z.string(), callback], "expected text or a function").optional(),
    file: z.union([z.string(), z.instanceof(URL)], "expected a path or a file URL").optional(),
  })
  .refine(({ html, file }) => (html === undefined) !== (file === undefined), "give it either html or file");

export const linkShape = z.object({
  visibility: z
    .array(z.enum(["model", "app"]))
    .min(1)
    .optional(),
  entrypoints: z.array(z.looseObject({ type: z.string() })).optional(),
});
