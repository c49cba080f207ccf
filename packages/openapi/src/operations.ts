import type { Document } from "./document.ts";
import { isObject, type Json, listOf, messageOf, objectOf, textOf } from "./json.ts";
import { portableName, withHash } from "./names.ts";
import type { OperationInfo } from "./options.ts";

export const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

/** Whether a method only reads. */
export const isSafe = (method: string): boolean => ["GET", "HEAD", "OPTIONS", "QUERY"].includes(method);

export interface Operation {
  readonly info: OperationInfo;
  readonly pathItem: Json;
}

/** Lists every operation. Names are given before filtering, so that no name depends on the filter or the order. */
export function operationsOf(document: Document, leaveOut: (what: string, why: string) => void): Operation[] {
  const operations: Operation[] = [];
  for (const [path, written] of Object.entries(objectOf(document.root.paths))) {
    if (path.startsWith("x-")) continue;
    try {
      const pathItem = document.resolve(written);
      const standard = Object.entries(pathItem).filter(([key]) => METHODS.includes(key.toLowerCase()));
      for (const [key, source] of [...standard, ...Object.entries(objectOf(pathItem.additionalOperations))])
        if (isObject(source))
          operations.push({ info: infoOf(key.toUpperCase(), path, document.resolve(source)), pathItem });
    } catch (error) {
      leaveOut(path, messageOf(error));
    }
  }
  const counts = new Map<string, number>();
  for (const { info } of operations) counts.set(info.name, (counts.get(info.name) ?? 0) + 1);
  return operations.map(({ info, pathItem }) => ({
    info: counts.get(info.name) === 1 ? info : { ...info, name: withHash(info.name, `${info.method} ${info.path}`) },
    pathItem,
  }));
}

function infoOf(method: string, path: string, source: Json): OperationInfo {
  const operationId = textOf(source.operationId);
  const texts = new Set([textOf(source.summary), textOf(source.description)].filter(Boolean));
  const deprecated = source.deprecated === true;
  return {
    name: portableName(operationId ?? "") || portableName(`${method.toLowerCase()} ${path}`),
    operationId,
    method,
    path,
    tags: listOf(source.tags).map(String),
    description: (deprecated ? "Deprecated. " : "") + ([...texts].join("\n\n") || `${method} ${path}`),
    deprecated,
    source,
  };
}

/** The first server that the document gives an operation. It may still be relative. */
export function serverOf({ root, url, isSwagger }: Document, { info, pathItem }: Operation): string {
  if (isSwagger) {
    const schemes = listOf(info.source.schemes ?? root.schemes);
    const scheme = schemes.includes("https") ? "https" : schemes.includes("http") ? "http" : url ? "" : "https";
    return (root.host ? `${scheme && `${scheme}:`}//${root.host}` : "") + (textOf(root.basePath) ?? "/");
  }
  const server = objectOf([info.source, pathItem, root].flatMap(({ servers }) => listOf(servers))[0]);
  return (textOf(server.url) ?? "/").replace(/\{([^{}]+)\}/g, (whole, name: string) =>
    String(objectOf(objectOf(server.variables)[name]).default ?? whole),
  );
}
