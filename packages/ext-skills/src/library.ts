import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Resource } from "@tripod-mcp/core";
import mime from "mime";
import { losslessText, readSkillFile, type SkillFile } from "./skill-file.ts";
import { type Folder, type Frontmatter, SKILL_FILE, type Skill, type SourceFile, type Warn } from "./types.ts";

const ROOT = "skill://";

/** Every host accepts a skill within these limits. */
const MAX_FILES = 512;
const MAX_BYTES = 16 * 1024 * 1024;

/** This matches the names that a SKILL.md gets from a careless hand, or from an editor that adds an extension. */
const MISSPELT_SKILL_FILE = /^skill\.md(\.txt|\.md)?$/i;
/** A SKILL.md in such a folder of another skill is usually a sample for the model to copy. */
const SAMPLE_FOLDER = /^(assets|references?|resources|scripts|tests?)$|(^|[-_ ])(template|example|sample|fixture)s?$/i;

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

interface LibraryOptions {
  readonly warn: Warn;
  /** This is true if skills have access rules of their own. Those of a faulty skill cannot be known. */
  readonly hasAccessRules: boolean;
  /** This is `directory`, if that is a skill itself. Its name is an accident of where it was put. */
  readonly rootSkill: Folder | undefined;
}

/** This describes a folder by what lies around it. */
interface Place {
  /** The URI of the folder that holds it, with a slash at its end. */
  readonly base: string;
  readonly name: string;
  /** The tree of the served skill that holds it, if there is one. */
  readonly outer: SkillTree | undefined;
  /** A folder is "nested" below any SKILL.md, even a faulty one, and a "sample" in that skill's assets or the like. */
  readonly kind: keyof typeof OTHER_NAME;
}

/** A nested skill cannot move to a URI that has its own name, since the outer skill links to its files. */
const OTHER_NAME = { top: "keep", nested: "replace", sample: "refuse" } as const;

/** The library holds every served file in memory, so that a later change on disk cannot make a digest wrong. */
export class Library {
  readonly trees: SkillTree[] = [];
  readonly files: FileNode[] = [];
  readonly directories = new Map<string, DirectoryNode>();
  readonly #top: Folder;
  readonly #options: LibraryOptions;

  constructor(top: Folder, options: LibraryOptions) {
    this.#top = top;
    this.#options = options;
    for (const [name, folder] of top)
      if (folder instanceof Map) this.#addFolder(folder, { base: ROOT, name, outer: undefined, kind: "top" });
  }

  #addFolder(folder: Folder, place: Place): Node | undefined {
    const { base, name, outer, kind } = place;
    const uri = uriOf(base, name);
    if (kind === "top") this.#mendSpelling(folder);
    const source = fileIn(folder, SKILL_FILE);
    const skillFile = source && this.#readSkill(folder, source, place);
    if (source && !skillFile && this.#hidesFaulty(place)) return undefined;
    if (!skillFile) return this.#addContents(folder, uri, name, place, outer);

    const tree = outer ?? [];
    if (!outer) this.trees.push(tree);
    const skillName = skillFile.frontmatter.name;
    if (skillName === name) return this.#addContents(folder, uri, name, place, tree, skillFile);

    // A skill's URI must end in its name. The folder stays as a prefix, so that two skills never get one URI, and so
    // that a rule of `access` for the folder still covers the skill.
    const needsPrefix = folder !== this.#options.rootSkill || this.#top.size > 1;
    const skillUri = uriOf(needsPrefix ? `${uri}/` : base, skillName);
    const difference = `name is "${skillName}", but its folder is ${JSON.stringify(name)}`;
    this.#options.warn(`${source.label}: ${difference}, so it is served as ${skillUri}/${SKILL_FILE}`);
    const node = this.#addContents(folder, skillUri, skillName, place, tree, skillFile) as Node;
    return needsPrefix ? this.#addDirectory(uri, name, undefined, [node]) : node;
  }

  #mendSpelling(folder: Folder): void {
    const name = [...folder.keys()].sort().find((each) => MISSPELT_SKILL_FILE.test(each));
    const file = name && fileIn(folder, name);
    if (!file || folder.has(SKILL_FILE)) return;
    this.#options.warn(`${file.label}: rename it to ${SKILL_FILE}, which is the name that hosts look for`);
    folder.delete(name);
    folder.set(SKILL_FILE, file);
  }

  /** Says whether a faulty skill takes all below it along, since its rules of access might have guarded that. */
  #hidesFaulty({ kind }: Place): boolean {
    return this.#options.hasAccessRules && kind !== "sample";
  }

  /** Reads a folder's SKILL.md. If the skill cannot be served, it warns and returns undefined. */
  #readSkill(folder: Folder, source: SourceFile, place: Place): SkillFile | undefined {
    try {
      checkLimits(folder, source);
      const skillFile = readSkillFile(source, { folderName: place.name, otherName: OTHER_NAME[place.kind] });
      for (const warning of skillFile.warnings) this.#options.warn(warning);
      return skillFile;
    } catch (error) {
      const outcome =
        place.outer && !this.#hidesFaulty(place)
          ? "It is served as a file of the skill around it, and not as a skill"
          : "The skill is left out";
      this.#options.warn(`${(error as Error).message}. ${outcome}`);
      return undefined;
    }
  }

  #addContents(
    folder: Folder,
    uri: string,
    name: string,
    place: Place,
    tree: SkillTree | undefined,
    skillFile?: SkillFile,
  ): Node | undefined {
    const firstFile = this.files.length;
    const isInSkill = place.kind !== "top" || fileIn(folder, SKILL_FILE) !== undefined;
    const children = [...folder]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([childName, child]) => {
        if (child instanceof Map) {
          const isSample = place.kind === "sample" || SAMPLE_FOLDER.test(childName);
          const kind = !isInSkill ? "top" : isSample ? "sample" : "nested";
          return this.#addFolder(child, { base: `${uri}/`, name: childName, outer: tree, kind }) ?? [];
        }
        const own = childName === SKILL_FILE ? skillFile : undefined;
        return (tree && this.#addFile(child, uriOf(`${uri}/`, childName), childName, tree, own)) ?? [];
      });
    if (!tree && children.length === 0) return undefined;

    if (skillFile) {
      const files = this.files.slice(firstFile);
      const resources = files.map(({ resource: { uri, size }, digest }) => ({ uri, digest, size }));
      tree?.push({ uri: `${uri}/${SKILL_FILE}`, frontmatter: skillFile.frontmatter, resources });
    }
    return this.#addDirectory(uri, name, tree, children);
  }

  #addFile(source: SourceFile, uri: string, name: string, tree: SkillTree, own?: SkillFile): Node | undefined {
    try {
      const bytes = own ? new TextEncoder().encode(own.text) : source.read();
      const node = { ...describeFile(uri, name, bytes, own?.frontmatter), tree };
      this.files.push(node);
      return node;
    } catch (error) {
      this.#options.warn(`${(error as Error).message}. The file is left out`);
      return undefined;
    }
  }

  #addDirectory(uri: string, name: string, tree: SkillTree | undefined, children: readonly Node[]): Node {
    const node = { resource: { uri, name, mimeType: "inode/directory" }, tree, children };
    this.directories.set(uri, node);
    return node;
  }
}

/** Characters that are valid in a path stay unescaped, so that a relative link resolves to the same URI. */
function uriOf(base: string, name: string): string {
  return base + (base === ROOT ? encodeURIComponent(name) : encodeURI(name).replace(/[?#]/g, encodeURIComponent));
}

function fileIn(folder: Folder, name: string): SourceFile | undefined {
  const found = folder.get(name);
  return found instanceof Map ? undefined : found;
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
