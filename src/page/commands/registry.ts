import type { z } from "zod";
import { catalogEntryOf } from "../../common/catalog-entry.ts";
import { CommandTable } from "../../common/command-table.ts";
import type { BuiltInSpec, CommandDefinition, CommandHandler } from "../../protocol/command.ts";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import type { Signal } from "../../util/signal.ts";
import { quote } from "../../util/text.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import { specOf } from "./definition.ts";

export interface RegisteredCommand {
  spec: BuiltInSpec;
  handler: CommandHandler<z.ZodType, unknown>;
  preview: BuiltInSpec["preview"];
  /** `session` ones were registered in play mode, and go when it ends. */
  lifetime: "builtIn" | "discovered" | "page" | "session";
  /** The file that a discovered command is exported from. */
  file?: string;
}

interface RegistryParts {
  link: Pick<WorkerLink, "events">;
  play: { readonly inSession: boolean; readonly exiting: Signal };
}

/** The commands that the page can run: the built-in ones and the game's. */
export class Registry {
  readonly #parts: RegistryParts;
  readonly #commands = new CommandTable<RegisteredCommand>();

  constructor(parts: RegistryParts) {
    this.#parts = parts;
    parts.play.exiting.on(() => {
      for (const [name, { lifetime }] of this.#commands) {
        if (lifetime === "session") this.#remove(name);
      }
    });
  }

  /** A built-in's result must be plain JSON already. The worker lists it by itself. */
  addBuiltIn<Args extends z.ZodType, Result>(
    spec: BuiltInSpec<Args, Result>,
    handler: CommandHandler<Args, NoInfer<Result>>,
    preview?: (parameters: z.output<Args>) => NoInfer<Result>,
  ): void {
    this.#commands.set(spec.name, {
      spec,
      handler,
      preview,
      lifetime: "builtIn",
    } as RegisteredCommand);
  }

  register(command: CommandDefinition): void {
    this.#add(command, { lifetime: this.#parts.play.inSession ? "session" : "page" });
  }

  /** Replaces a file's commands. One that is wrong does not keep the others out. */
  discover(file: string, packageName: string, commands: readonly CommandDefinition[]): void {
    for (const [name, command] of this.#commands) if (command.file === file) this.#remove(name);
    const errors: string[] = [];
    for (const command of new Set(commands)) {
      try {
        this.#add({ package: packageName, ...command }, { lifetime: "discovered", file });
      } catch (thrown) {
        errors.push(messageOf(thrown));
      }
    }
    if (errors.length > 0)
      throw new CommandError("invalid_command", `${file}: ${errors.join(" ")}`);
  }

  unregister(name: string): boolean {
    const known = this.#commands.find(String(name));
    const isRemovable = known?.lifetime === "page" || known?.lifetime === "session";
    return isRemovable && this.#remove(known.spec.name);
  }

  get(name: string): RegisteredCommand {
    return this.#commands.named(name);
  }

  #add(command: CommandDefinition, origin: Pick<RegisteredCommand, "lifetime" | "file">): void {
    const spec = specOf(command);
    this.#checkFree(spec.name);
    // The copy builds the schema now, so that a wrong one is refused here.
    const entry = { ...catalogEntryOf(spec) };
    const [handler, preview] = [command.handler.bind(command), command.preview?.bind(command)];
    this.#commands.set(spec.name, { spec, handler, preview, ...origin });
    this.#parts.link.events.push({ type: "registered", entry });
  }

  /** Names are looked up loosely, so two that differ only in spelling collide too. */
  #checkFree(name: string): void {
    const holder = this.#commands.find(name);
    if (!holder) return;
    const source = holder.lifetime === "builtIn" ? "sameframe" : holder.file;
    const advice = source
      ? `It comes from ${source}; choose another name.`
      : "Unregister it first.";
    const message = `A command named ${quote(holder.spec.name)} exists. ${advice}`;
    throw new CommandError("command_exists", message);
  }

  #remove(name: string): boolean {
    this.#parts.link.events.push({ type: "unregistered", name });
    return this.#commands.delete(name);
  }
}
