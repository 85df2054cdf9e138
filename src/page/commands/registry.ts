import { z } from "zod";
import { catalogEntryOf } from "../../protocol/catalog.ts";
import type { BuiltInSpec, CommandDefinition, CommandHandler } from "../../protocol/command.ts";
import { CommandTable } from "../../protocol/command-table.ts";
import { quote } from "../../protocol/names.ts";
import type { Runtime } from "../runtime.ts";

export interface RegisteredCommand {
  spec: BuiltInSpec;
  handler: CommandHandler<z.ZodType, unknown>;
  /** `session` ones were registered in play mode, and go when it ends. */
  lifetime: "builtIn" | "page" | "session";
}

export class Registry {
  readonly #runtime: Runtime;
  readonly #commands = new CommandTable<RegisteredCommand>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    runtime.play.exiting.on(() => {
      for (const [name, { lifetime }] of this.#commands) {
        if (lifetime === "session") this.unregister(name);
      }
    });
  }

  /** A built-in's result must be plain JSON already. The worker lists it by itself. */
  addBuiltIn<Args extends z.ZodType, Result>(
    spec: BuiltInSpec<Args, Result>,
    handler: CommandHandler<Args, NoInfer<Result>>,
  ): void {
    this.#commands.set(spec.name, { spec, handler, lifetime: "builtIn" } as RegisteredCommand);
  }

  register(command: CommandDefinition): void {
    if (this.#commands.has(command.name)) {
      throw new Error(`A command named ${quote(command.name)} exists. Unregister it first.`);
    }
    const spec = { ...command, args: command.args ?? z.object({}) };
    const entry = catalogEntryOf(spec);
    const lifetime = this.#runtime.play.inSession ? "session" : "page";
    this.#commands.set(spec.name, { spec, handler: command.handler.bind(command), lifetime });
    this.#runtime.link.events.push({ type: "registered", entry });
  }

  unregister(name: string): boolean {
    if ((this.#commands.get(name)?.lifetime ?? "builtIn") === "builtIn") return false;
    this.#runtime.link.events.push({ type: "unregistered", name });
    return this.#commands.delete(name);
  }

  get(name: string): RegisteredCommand {
    return this.#commands.named(name);
  }
}
