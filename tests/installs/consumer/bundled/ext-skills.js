import { createServer, testClient } from "@tripod-mcp/core";
import { skills } from "@tripod-mcp/ext-skills";

export async function use() {
  const server = createServer({ name: "bundled", version: "1.0.0" });
  server.extend(await skills({ files: { "a/SKILL.md": "---\nname: a\ndescription: works\n---\n" } }));
  return (await testClient(server).request("skills/list")).skills[0].frontmatter.description;
}
