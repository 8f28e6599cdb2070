import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { createWebfetchTool } from "../../build/pkg/index.js";

export const BUILT = fileURLToPath(new URL("../../build/pkg/", import.meta.url));

/** A tool with its own cache. Its results also hold the parsed frontmatter and the body. */
export function newTool(options, input) {
  const tool = createWebfetchTool(input, options);
  return async (args, context = {}) => {
    const result = await tool.execute(args, { ask: async () => {}, ...context });
    const [, yaml, body] =
      /^(?:<!--\n)?---\n(.*?)\n---\n(?:-->)?\n(.*)$/s.exec(result.output) ?? [];
    return { ...result, front: yaml && parse(yaml), body };
  };
}

export const webfetch = (args, context) => newTool()(args, context);
