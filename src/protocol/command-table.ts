import { CommandError } from "./command-error.ts";
import { matchName, quote, suggest } from "./names.ts";

/** Commands by name, found however the name is spelt. */
export class CommandTable<Command> extends Map<string, Command> {
  find(name: string): Command | undefined {
    return this.get(name) ?? this.get(matchName(name, [...this.keys()]) ?? name);
  }

  /** Throws `unknown_command`, with the nearest name. */
  named(name: string): Command {
    const command = this.find(name);
    if (command) return command;
    const advice = suggest(name, [...this.keys()].sort(), "Commands");
    throw new CommandError("unknown_command", `Unknown command ${quote(name)}. ${advice}`);
  }
}
