import type { Flat } from "@tripod-mcp/schema";

/** The variables of a URI template, read from its text. One that follows an operator or a comma may be absent. */
export type TemplateVariables<Template extends string> = string extends Template
  ? Record<string, string | string[] | undefined>
  : Flat<Expressions<Template>>;

type Expressions<Text> = Text extends `${string}{${infer Expression}}${infer Rest}`
  ? Specs<Expression> & Expressions<Rest>
  : unknown;

type Specs<Expression> = Expression extends `${"#" | "." | "/" | ";" | "?" | "&"}${infer List}`
  ? Optional<List>
  : (Expression extends `+${infer List}` ? List : Expression) extends infer List
    ? List extends `${infer First},${infer Rest}`
      ? Variable<First> & Optional<Rest>
      : Variable<List>
    : never;

type Optional<List> = List extends `${infer First},${infer Rest}`
  ? Partial<Variable<First>> & Optional<Rest>
  : Partial<Variable<List>>;

type Variable<Spec> = Spec extends `${infer Name}*`
  ? Record<Name, string[]>
  : Record<Spec extends `${infer Name}:${string}` ? Name : Spec & string, string>;
