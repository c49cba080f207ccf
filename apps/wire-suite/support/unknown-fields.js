import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SCHEMA_DIR } from "./schema-check.js";

/** What these hold is up to the server. */
const OPEN = ["_meta", "inputSchema", "outputSchema", "structuredContent"];
const loaded = new Map();

function definitionsOf(version) {
  if (!loaded.has(version)) {
    const schema = JSON.parse(readFileSync(join(SCHEMA_DIR, version, "schema.json"), "utf8"));
    loaded.set(version, schema.$defs ?? schema.definitions);
  }
  return loaded.get(version);
}

/** The schemas allow any further field, so validity does not show that a revision got only its own. */
function strays(value, schema, definitions, path) {
  if (schema.$ref) return strays(value, definitions[schema.$ref.split("/").at(-1)], definitions, path);
  if (schema.allOf) {
    const found = schema.allOf.map((each) => strays(value, each, definitions, path));
    return found[0].filter((stray) => found.every((each) => each.includes(stray)));
  }
  if (schema.anyOf)
    return schema.anyOf.map((each) => strays(value, each, definitions, path)).sort((a, b) => a.length - b.length)[0];
  if (typeof value !== "object" || value === null) return (schema.const ?? value) === value ? [] : [path];
  if (Array.isArray(value))
    return schema.properties
      ? [path]
      : value.flatMap((item, index) => strays(item, schema.items ?? {}, definitions, `${path}[${index}]`));
  if (schema.items) return [path];
  return Object.entries(value).flatMap(([name, member]) => {
    const isClosed = Object.keys(schema.properties ?? {}).length > 0;
    const known = isClosed ? schema.properties[name] : (schema.additionalProperties ?? {});
    if (known === undefined) return [`${path}.${name}`];
    return OPEN.includes(name) ? [] : strays(member, known, definitions, `${path}.${name}`);
  });
}

/** The fields of a server's message that its revision does not have. The tasks extension has fields of its own. */
export function unknownFields(version, { method, id, params, result }) {
  if (!SCHEMA_DIR || result?.taskId || method === "notifications/tasks" || params?.notifications?.taskIds) return [];
  const definitions = definitionsOf(version);
  if (result) return strays(result, definitions.ServerResult, definitions, "result");
  if (!method) return [];
  const kind = id === undefined ? "ServerNotification" : "ServerRequest";
  return strays({ method, ...(params && { params }) }, definitions[kind], definitions, method);
}
