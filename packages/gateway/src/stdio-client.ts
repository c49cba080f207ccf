// esbuild puts off running every module that an `import()` reaches, and the client reaches Zod as "zod/v4". Unless this
// module reaches "zod" too, nothing runs Zod for those who import that name: they get "Class2 is not a constructor".

export { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
export {} from "zod";
