/** Gives a page's script `z`, and `command(name, handler, rest)` to register a command. */
export const COMMAND = `const { z } = sameframe;
  const command = (name, handler, rest) =>
    sameframe.registerCommand({ name, description: "For a test.", handler, ...rest });`;
