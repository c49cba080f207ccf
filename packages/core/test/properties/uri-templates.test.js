import fc from "fast-check";
import { parseTemplate } from "url-template";
import { expect, test } from "vitest";
import { UriTemplate } from "../../src/items/uri-template.ts";
import { holds } from "./arbitraries.js";

const textOf = (characters) => fc.string({ unit: fc.constantFrom(...characters), minLength: 1, maxLength: 5 });
const word = textOf("ab1_é😀 ");
// Expansion is not reversible where a value holds an unescaped delimiter, or a "%" under "+" and "#".
const anyText = fc.oneof(word, textOf("a-.~/\\?#&=,;%+:@")).filter((text) => !text.includes(".."));
const path = textOf("ab/:@,;=é ");

function expectRoundTrip(template, value) {
  const matcher = new UriTemplate(template);
  const arbitraryOf = (name) => (name === "list" ? fc.array(value, { minLength: 1, maxLength: 3 }) : value);
  const variables = fc.record(Object.fromEntries(matcher.names.map((name) => [name, arbitraryOf(name)])));
  holds(variables, (given) => void expect(matcher.match(parseTemplate(template).expand(given))).toEqual(given));
}

test.each([
  ...["{a}", "{a}/{b}", "{a,b}", "{list*}", "é/{a}", "p{/a,b}", "p{/a}{/b}", "p{/list*}", "p{;a,b}", "p{;list*}{/a}"],
  ...["p{?a,b}", "p{?list*,a}", "p{?a}{&b}", "p?z=1{&a,b}", "p?q={a}&r={b}", "p?q={a}{&b,c}", "{a}{;b,c}"],
])("%s gives back any text", (template) => expectRoundTrip(`x://h/${template}`, anyText));

test.each(["{+a}", "{+a}/end", "{+a}{?b}", "p{#a}", "{a}{?b}{#c}"])("%s gives back a path", (template) =>
  expectRoundTrip(`x://h/${template}`, path),
);

test.each(["{a}{.b}", "p{.list*}", "{a}-{b}", "{+a,b}", "p{#a,b}", "{a:10}"])("%s gives back words", (template) =>
  expectRoundTrip(`x://h/${template}`, word),
);

test("a variable that is left out stays out", () => {
  const template = "x://h{/a}{;b,c}{?d,e}{#f}";
  const matcher = new UriTemplate(template);
  const variables = fc.record(Object.fromEntries(matcher.names.map((name) => [name, word])), { requiredKeys: [] });
  holds(variables, (given) => void expect(matcher.match(parseTemplate(template).expand(given))).toEqual(given));
});

test("no URI makes a match throw, or puts a way out of the folder into a file's path", () => {
  const unit = fc.constantFrom("a", "/", ".", "..", "%2e", "%2F", "%5C", "%00", "%", "%ff", "\ud800", "?");
  const template = fc.constantFrom("{+a}", "{a}", "{a}/{b}", "p{/list*}");
  let matches = 0;
  holds(template, fc.string({ unit, maxLength: 5 }), (text, tail) => {
    const found = new UriTemplate(`file:///docs/${text}`).match(`file:///docs/${text[0] === "p" ? "p/" : ""}${tail}`);
    for (const value of Object.values(found ?? {}).flat()) {
      matches++;
      expect(value.split(/[/\\]/)).not.toContain("..");
      expect(value).not.toMatch(/^[/\\]|\0/);
    }
  });
  expect(matches).toBeGreaterThan(20);
});

test.each([
  ["x://h/é/{a}", "x://h/é/1", { a: "1" }],
  ["x://h{?a,b}", "x://h?b=2&z=0&a=1", { a: "1", b: "2" }],
  ["x://h/{a}{.b}", "x://h/notes.tar.gz", { a: "notes.tar", b: "gz" }],
  ["x://h/{a}", "x://h/1/2", undefined],
  ["x://h/{a}", "x://h/", undefined],
  ["x://h/{a:2}", "x://h/abc", undefined],
])("%s reads %s as %j", (template, uri, variables) => expect(new UriTemplate(template).match(uri)).toEqual(variables));

test("a template that covers another fits every URI of the other", () => {
  const piece = fc.constantFrom("a", "b", "/", ".", "{V}", "{+V}", "{V:2}", "{.V}", "{/V}", "{/V*}", "{?V}");
  const text = fc
    .array(piece, { minLength: 1, maxLength: 3 })
    .map((pieces) => `x://h/${pieces.map((each, index) => each.replace("V", `v${index}`)).join("")}`);
  const tails = ["", "a", "b", "abc", "a/b", "/a", "a/b/c", ".a", "a.b", "a?v1=b", "?v0=a", "a/", "ab/a.b", "a/abc"];
  let covered = 0;
  holds(text, text, (one, other) => {
    const [outer, inner] = [new UriTemplate(one), new UriTemplate(other)];
    if (!outer.covers(inner)) return;
    covered++;
    for (const uri of tails.map((tail) => `x://h/${tail}`))
      if (inner.match(uri)) expect([one, other, uri, outer.fits(uri)]).toEqual([one, other, uri, true]);
  });
  expect(covered).toBeGreaterThan(5);
});
