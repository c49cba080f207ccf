export interface Frontmatter {
  name: string;
  description: string;
  [field: string]: unknown;
}

/** A skill, as `skills/list` and `skills/get` give it. */
export interface Skill {
  /** The URI of its SKILL.md. */
  uri: string;
  frontmatter: Frontmatter;
  resources: { uri: string; digest: string; size: number }[];
}

/** A file that has not been read yet. */
export interface SourceFile {
  /** The name of the file in messages. */
  readonly label: string;
  readonly size: number;
  read(): Uint8Array;
}

/** Files and folders by their names. */
export type Folder = Map<string, Folder | SourceFile>;

export type Warn = (message: string) => void;

export const SKILL_FILE = "SKILL.md";
