import {
  type Access,
  ErrorCode,
  type Extension,
  type ExtensionHost,
  type MaybeAuth,
  type MethodContext,
  ProtocolError,
  type RequestContext,
} from "@tripod-mcp/core";
import { checkUsage } from "@tripod-mcp/core/toolkit";
import * as z from "zod";
import { Library, type Node, type SkillTree } from "./library.ts";
import { accessShape, optionsShape, type SkillsOptions } from "./options.ts";
import { pageOf } from "./page.ts";
import { addFiles, folderAt } from "./sources.ts";
import { type Folder, SKILL_FILE, type Skill, type Warn } from "./types.ts";

const cursor = z.string().nullish();
const uri = z.string().max(65_536);

/** The error for a folder that gives no skill lists this many of the reasons. */
const MAX_REASONS = 20;

/** Reads skills, and gives the extension that serves them. A faulty one is left out, with a warning in the log. */
export async function skills<C = unknown, A extends MaybeAuth = MaybeAuth>(
  options: SkillsOptions<C, A>,
): Promise<Extension<C, A>> {
  checkUsage(optionsShape, options, "skills");
  const { library, warnings } = load(options as SkillsOptions);
  const accessTo = new Map(library.trees.map((tree) => [tree, accessOf(tree, options)]));
  const treeOf = new Map(library.trees.flatMap((tree) => tree.map((skill) => [skill.uri, tree] as const)));

  const { pageSize = 100, cache: { ttlMs = 0, cacheScope = "private" } = {} } = options;
  const isRestricted = [...accessTo.values()].some(({ scopes, visible }) => scopes ?? visible);
  const hints = { ttlMs, cacheScope: isRestricted ? "private" : cacheScope };
  let host: ExtensionHost;

  const sees = (tree: SkillTree, ctx: RequestContext<C, A>): boolean => {
    try {
      return accessTo.get(tree)?.visible?.(ctx) ?? true;
    } catch (error) {
      host.explain(error);
      return false;
    }
  };
  /** A folder that only groups skills is visible to callers who can see one of them. */
  const shows = (node: Node, ctx: RequestContext<C, A>): boolean =>
    node.tree ? sees(node.tree, ctx) : "children" in node && node.children.some((child) => shows(child, ctx));
  const requireScopes = (tree: SkillTree | undefined, ctx: MethodContext<C, A>): void => {
    const scopes = tree && accessTo.get(tree)?.scopes;
    if (scopes) ctx.requireScopes(scopes);
  };

  return {
    id: "io.modelcontextprotocol/skills",
    capability: { directoryRead: true },
    setup(given, server) {
      host = given;
      for (const message of warnings) host.warn(message, message);
      for (const { resource, tree, contents } of library.files) {
        const { uri, ...described } = resource;
        server.resource(uri, { ...described, ...accessTo.get(tree), ttlMs, cacheScope }, () => contents);
      }
    },
    methods: {
      "skills/list": {
        input: z.object({ cursor }),
        handler(params, ctx) {
          const all = library.trees.filter((tree) => sees(tree, ctx)).flat();
          const { items, nextCursor } = pageOf(all, params.cursor, pageSize);
          return { skills: items, nextCursor, ...hints };
        },
      },
      "skills/get": {
        input: z.object({ uri }),
        handler(params, ctx) {
          const tree = treeOf.get(params.uri);
          if (!tree || !sees(tree, ctx)) throw notServed("skill", params.uri, `A skill's URI ends in /${SKILL_FILE}`);
          requireScopes(tree, ctx);
          return { skill: tree.find((skill) => skill.uri === params.uri), ...hints };
        },
      },
      "resources/directory/read": {
        input: z.object({ uri, cursor }),
        handler(params, ctx) {
          const directory = library.directories.get(params.uri);
          if (!directory || !shows(directory, ctx))
            throw notServed("directory", params.uri, "A directory's URI has no slash at its end");
          requireScopes(directory.tree, ctx);
          const children = directory.children.filter((child) => directory.tree ?? shows(child, ctx));
          const all = children.map(({ resource }) => resource);
          const { items, nextCursor } = pageOf(all, params.cursor, pageSize);
          return { resources: items, nextCursor, ...hints };
        },
      },
    },
  };
}

function load({ directory, files = {}, access }: SkillsOptions): { library: Library; warnings: string[] } {
  const warnings: string[] = [];
  const warn: Warn = (message) => warnings.push(message);
  const { name, folder } = directory === undefined ? { name: "", folder: new Map() } : folderAt(directory, warn);
  const rootSkill = folder.has(SKILL_FILE) ? folder : undefined;
  const top: Folder = rootSkill ? new Map([[name, rootSkill]]) : folder;
  addFiles(top, files);
  const library = new Library(top, { warn, hasAccessRules: access !== undefined, rootSkill });
  if (library.trees.length === 0) {
    const problem = `skills: there is no skill to serve in ${directory ?? "files"}`;
    const reasons = warnings.slice(0, MAX_REASONS).map((warning) => `\n  ${warning}`);
    throw new TypeError(`${problem}. A skill is a folder that holds a ${SKILL_FILE}${reasons.join("")}`);
  }
  const named = new Map<string, Skill>();
  for (const skill of library.trees.flat()) {
    const twin = named.get(skill.frontmatter.name);
    if (twin) warn(`${twin.uri} and ${skill.uri} have the same name. Rename one, so that users can tell them apart`);
    named.set(skill.frontmatter.name, skill);
  }
  return { library, warnings };
}

/** Combines the access rules of the options with those of each skill in the tree. A caller must pass all of them. */
function accessOf<C, A extends MaybeAuth>(tree: SkillTree, options: SkillsOptions<C, A>): Access<C, A> {
  const own = tree.map((skill) => {
    const access = options.access?.(structuredClone(skill)) ?? {};
    if ("then" in access) throw new TypeError("skills: access must return { scopes, visible }, not a promise");
    checkUsage(accessShape, access, `skills, the access of ${skill.uri}`);
    return access;
  });
  const scopes = new Set([options, ...own].flatMap((each) => each.scopes ?? []));
  const tests = [options, ...own].flatMap((each) => each.visible ?? []);
  return {
    scopes: scopes.size > 0 ? [...scopes] : undefined,
    visible: tests.length > 0 ? (ctx) => tests.every((test) => refusePromise(test(ctx))) : undefined,
  };
}

/** Refuses a promise from `visible`. A promise is truthy, so it would show the skill to everybody. */
function refusePromise(verdict: unknown): boolean {
  if (typeof (verdict as PromiseLike<unknown> | undefined)?.then !== "function") return Boolean(verdict);
  Promise.resolve(verdict).catch(() => {});
  throw new TypeError("A skill's visible gave a promise. Return a boolean, and look slow things up in context");
}

function notServed(kind: string, uri: string, advice: string): ProtocolError {
  return new ProtocolError(
    ErrorCode.InvalidParams,
    `No ${kind} is served at ${JSON.stringify(uri.slice(0, 200))}. ${advice}`,
  );
}
