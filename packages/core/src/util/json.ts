// The schema package needs these too, and cannot import core.
export {
  canonicalJson,
  isObject,
  type JsonObject,
  mapValues,
  own,
  pick,
  quote,
  setOwn,
  shorten,
  throughJson,
} from "@tripod-mcp/schema";
