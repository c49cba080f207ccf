import { isPlainObject, type JsonObject, own } from "../json.ts";
import { admits, meantBy, type Variants, variantsOfItem, variantsOfKey } from "./variants.ts";

/** Whether a library has replaced any value that was sent. It reads no schema, since most calls have nothing coerced. */
export function mayBeCoerced(sent: unknown, output: unknown): boolean {
  return sent !== output && output !== undefined && differs(sent, output);
}

function differs(sent: unknown, output: unknown): boolean {
  if (Array.isArray(sent) && Array.isArray(output)) {
    for (let index = 0; index < sent.length; index++) if (mayBeCoerced(sent[index], output[index])) return true;
    return false;
  }
  if (!isPlainObject(sent) || !isPlainObject(output)) return true;
  for (const key in sent) if (mayBeCoerced(sent[key], output[key])) return true;
  return false;
}

/**
 * Gives what was sent, with each value that the schema does not list replaced by what a library coerced it to. `output` is
 * the library's result for the same place. Only what changes is copied.
 */
export function withCoercions(sent: unknown, output: unknown, variants: Variants): unknown {
  if (sent === output || variants.length === 0) return sent;
  if (!admits(variants, sent)) {
    // The output may have been transformed as well, so a number is read from what was sent.
    const read = typeof output === "number" && Number.isFinite(Number(sent)) ? Number(sent) : output;
    return read !== undefined && admits(variants, read) ? read : sent;
  }
  if (typeof sent !== "object" || sent === null || typeof output !== "object" || output === null) return sent;
  const isList = Array.isArray(sent);
  const meant = isList ? variants.filter((variant) => variant.takes("array")) : meantBy(sent as JsonObject, variants);
  let copy: JsonObject | undefined;
  for (const key of Object.keys(sent)) {
    const member = (sent as JsonObject)[key];
    const given = own(output as JsonObject, key);
    if (given === member) continue;
    const read = withCoercions(member, given, isList ? variantsOfItem(meant, Number(key)) : variantsOfKey(meant, key));
    if (read === member) continue;
    // The copy has each key as its own, so even `__proto__` is set as plain data.
    copy ??= (isList ? [...sent] : { ...sent }) as JsonObject;
    copy[key] = read;
  }
  return copy ?? sent;
}
