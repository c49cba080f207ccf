import { isObject, type Json, messageOf } from "./json.ts";
import type { Settings } from "./options.ts";

/**
 * A parsed document. References are followed on demand, so that a broken one affects only the operations that use it.
 */
export class Document {
  readonly root: Json;
  /** The document's URL, if it was read from the web. */
  readonly url: string | undefined;

  constructor(root: Json, url: string | undefined) {
    this.root = root;
    this.url = url;
  }

  get isSwagger(): boolean {
    return this.root.openapi === undefined;
  }

  /** Returns the value that a `$ref` points to. */
  target(ref: string): unknown {
    if (!ref.startsWith("#"))
      throw new Error(
        `the $ref "${ref}" leads outside the document. It needs externalRefs: true, and a file that can be read`,
      );
    let found: unknown = ref.startsWith("#/") ? this.root : undefined;
    for (const step of decodeURIComponent(ref).split("/").slice(1)) {
      const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
      found = found && Object.hasOwn(found, key) ? (found as Json)[key] : undefined;
    }
    if (found === undefined) throw new Error(`the $ref "${ref}" leads nowhere`);
    return found;
  }

  /** Follows an object's `$ref`. Members beside the `$ref` override those of its target. */
  resolve(value: unknown, trail: readonly string[] = []): Json {
    if (!isObject(value)) return {};
    if (typeof value.$ref !== "string") return value;
    const { $ref, ...beside } = value;
    if (trail.includes($ref)) throw new Error(`the $ref "${$ref}" leads back to itself`);
    return { ...this.resolve(this.target($ref), [...trail, $ref]), ...beside };
  }

  /** Resolves what a call works without, such as an example or a response. A broken reference gives an empty object. */
  resolveOrIgnore(value: unknown): Json {
    try {
      return this.resolve(value);
    } catch {
      return {};
    }
  }
}

export async function loadDocument(settings: Settings): Promise<Document> {
  const { document } = settings;
  const isLocation = document instanceof URL || (typeof document === "string" && !/\n|^\s*\{/.test(document));
  const location = isLocation ? String(document) : undefined;
  const root = await parse(location, settings).catch((cause: unknown) => {
    throw new Error(`openapi: the document cannot be read: ${messageOf(cause)}`, { cause });
  });
  if (!isObject(root) || !/^[23](\.|$)/.test(String(root.openapi ?? root.swagger)))
    throw new TypeError('openapi: the document has neither swagger: "2.0" nor openapi: "3.x" at its top');
  return new Document(root, location && /^https?:/i.test(location) ? location : undefined);
}

async function parse(location: string | undefined, { document, externalRefs, timeoutMs }: Settings): Promise<unknown> {
  const isText = !location && (typeof document === "string" || document instanceof Uint8Array);
  if (!location && !isText && !externalRefs) return document;
  const [{ $RefParser }, yaml] = await Promise.all([import("@apidevtools/json-schema-ref-parser"), import("js-yaml")]);
  const read = (data: string | Uint8Array): unknown => {
    const text = (typeof data === "string" ? data : new TextDecoder("utf-8", { fatal: true }).decode(data)).trimEnd();
    // JSON is valid YAML too, but `JSON.parse` is many times faster.
    if (/^\s*\{\s*"/.test(text)) return JSON.parse(text.trimStart());
    return yaml.load(text, { schema: yaml.CORE_SCHEMA.withTags(yaml.mergeTag) });
  };
  const options = {
    // One parser reads every file, since the library's own would pass a broken file on as text, and drop merge keys.
    parse: {
      json: false,
      text: false,
      binary: false,
      yaml: { canParse: true, parse: (file: { data: string | Uint8Array }) => read(file.data) },
    },
    // The SSRF guard is off, since the author named this document, and an API's own is often on a private network.
    resolve: { http: { safeUrlResolver: false, timeout: timeoutMs } },
  } as object;
  const bundle = async (source: string | object): Promise<unknown> => {
    const parser = new $RefParser();
    // A reference that cannot be read stays as it is, and affects only the operations that use it.
    await parser.bundle(source, { ...options, continueOnError: true }).catch(() => {});
    // If the document itself could not be read, its error is the one to report.
    return parser.schema ?? $RefParser.parse(source, options);
  };
  // The library would encode a file's URL a second time.
  const path = location?.startsWith("file:") ? (await import("node:url")).fileURLToPath(location) : location;
  if (path) return externalRefs ? bundle(path) : $RefParser.parse(path, options);
  const root = isText ? read(document as string | Uint8Array) : structuredClone(document);
  return externalRefs ? bundle(root as object) : root;
}
