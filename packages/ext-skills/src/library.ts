import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Resource } from "@tripod-mcp/core";
import mime from "mime";
import { losslessText, readSkillFile } from "./skill-file.ts";
import { type Folder, type Frontmatter, SKILL_FILE, type Skill, type SourceFile, type Warn } from "./types.ts";

/** Every host accepts a skill within these limits. */
const MAX_FILES = 512;
const MAX_BYTES = 16 * 1024 * 1024;

/**
 * A top-level skill and the skills nested in it. They share files, so access to them is granted or refused together.
 */
export type SkillTree = Skill[];

export interface FileNode {
  readonly resource: Resource & { size: number };
  readonly tree: SkillTree;
  readonly contents: string | Uint8Array;
  readonly digest: string;
}

export interface DirectoryNode {
  readonly resource: Resource;
  /** The tree is undefined for a folder that only groups skills. */
  readonly tree: SkillTree | undefined;
  readonly children: readonly Node[];
}

export type Node = FileNode | DirectoryNode;

/** The library holds every served file in memory, so that a later change on disk cannot make a digest wrong. */
export class Library {
  readonly trees: SkillTree[] = [];
  readonly files: FileNode[] = [];
  readonly directories = new Map<string, DirectoryNode>();
  readonly #warn: Warn;

  constructor(top: Folder, warn: Warn) {
    this.#warn = warn;
    for (const [name, folder] of top)
      if (folder instanceof Map) this.#addFolder(`skill://${encodeURIComponent(name)}`, name, folder, undefined);
  }

  #addFolder(uri: string, name: string, folder: Folder, outer: SkillTree | undefined): Node | undefined {
    const skillFile = fileIn(folder, SKILL_FILE);
    if (!skillFile && !outer) refuseMisspelled(folder);
    if (skillFile) checkLimits(folder, skillFile);
    const parsed = skillFile && readSkillFile(skillFile, name, this.#warn);
    const tree = outer ?? (parsed && []);
    if (tree && !outer) this.trees.push(tree);

    const firstFile = this.files.length;
    const children: Node[] = [];
    for (const [childName, child] of [...folder].sort(([a], [b]) => (a < b ? -1 : 1))) {
      // Characters that are valid in a path stay unescaped, so that a relative link resolves to the same URI.
      const childUri = `${uri}/${encodeURI(childName).replace(/[?#]/g, encodeURIComponent)}`;
      if (child instanceof Map) {
        const node = this.#addFolder(childUri, childName, child, tree);
        if (node) children.push(node);
      } else if (tree) {
        const own = child === skillFile ? parsed : undefined;
        const bytes = own ? new TextEncoder().encode(own.text) : child.read();
        const node = { ...describeFile(childUri, childName, bytes, own?.frontmatter), tree };
        this.files.push(node);
        children.push(node);
      }
    }
    if (!tree && children.length === 0) return undefined;

    if (parsed) {
      const files = this.files.slice(firstFile);
      const resources = files.map(({ resource: { uri, size }, digest }) => ({ uri, digest, size }));
      tree?.push({ uri: `${uri}/${SKILL_FILE}`, frontmatter: parsed.frontmatter, resources });
    }
    const node = { resource: { uri, name, mimeType: "inode/directory" }, tree, children };
    this.directories.set(uri, node);
    return node;
  }
}

function fileIn(folder: Folder, name: string): SourceFile | undefined {
  const found = folder.get(name);
  return found instanceof Map ? undefined : found;
}

/** Refuses a misspelt SKILL.md, since the skill would otherwise be left out in silence. */
function refuseMisspelled(folder: Folder): void {
  for (const [name, file] of folder)
    if (!(file instanceof Map) && /^skill\.md(\.txt|\.md)?$/i.test(name))
      throw new TypeError(`${file.label}: rename it to ${SKILL_FILE}, which is the name that hosts look for`);
}

function sizesIn(folder: Folder): number[] {
  return [...folder.values()].flatMap((each) => (each instanceof Map ? sizesIn(each) : each.size));
}

function checkLimits(folder: Folder, { label }: SourceFile): void {
  const sizes = sizesIn(folder);
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length <= MAX_FILES && bytes <= MAX_BYTES) return;
  const limits = `Hosts need accept only ${MAX_FILES} files and ${MAX_BYTES} bytes, so split it`;
  throw new RangeError(`${label}: the skill has ${sizes.length} files and ${bytes} bytes. ${limits}`);
}

function describeFile(
  uri: string,
  fileName: string,
  bytes: Uint8Array,
  frontmatter: Frontmatter | undefined,
): Omit<FileNode, "tree"> {
  const text = losslessText(bytes);
  const { name = fileName, description } = frontmatter ?? {};
  return {
    resource: { uri, name, description, mimeType: mimeTypeOf(fileName, text !== undefined), size: bytes.length },
    contents: text ?? bytes,
    digest: `sha256:${bytesToHex(sha256(bytes))}`,
  };
}

function mimeTypeOf(fileName: string, isText: boolean): string {
  const type = mime.getType(fileName);
  if (!isText) return type ?? "application/octet-stream";
  // ".ts" is registered as a kind of video.
  return type === null || /^(audio|video)\//.test(type) ? "text/plain" : type;
}
