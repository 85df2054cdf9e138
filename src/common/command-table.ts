import { CommandError } from "../protocol/command-error.ts";
import { looseName, quote, suggest } from "../util/text.ts";

/** Commands by name, found however the name is spelt. No two may differ in spelling alone. */
export class CommandTable<Command> extends Map<string, Command> {
  readonly #names = new Map<string, string>();

  constructor(entries: Iterable<readonly [string, Command]> = []) {
    super();
    for (const [name, command] of entries) this.set(name, command);
  }

  override set(name: string, command: Command): this {
    this.#names.set(looseName(name), name);
    return super.set(name, command);
  }

  override delete(name: string): boolean {
    return super.delete(name) && this.#names.delete(looseName(name));
  }

  find(name: string): Command | undefined {
    return this.get(name) ?? this.get(this.#names.get(looseName(name)) ?? name);
  }

  /** Throws `unknown_command`, with the nearest name and any `hint`. */
  named(name: string, hint = (): string => ""): Command {
    const command = this.find(name);
    if (command) return command;
    const advice = suggest(name, [...this.keys()].sort(), "Commands");
    throw new CommandError("unknown_command", `Unknown command ${quote(name)}. ${hint()}${advice}`);
  }
}
