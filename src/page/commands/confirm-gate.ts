import { z } from "zod";
import type { CommandSpec } from "../../protocol/command.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { gateParameters } from "../../protocol/gate.ts";

/** Adds the gate's parameters to a game's command that asks for the gate. */
export function withGate<Spec extends CommandSpec & { args: z.ZodType }>(spec: Spec): Spec {
  if (!spec.requiresConfirm) return spec;
  const { shape } = spec.args._zod.def as { shape?: object };
  if (!shape) {
    const message = `${spec.name} has requiresConfirm, so its args must be a z.object with no transform.`;
    throw new CommandError("invalid_command", message);
  }
  const added = Object.entries(gateParameters()).filter(([name]) => !(name in shape));
  const args = z.util.safeExtend(spec.args as z.ZodObject, Object.fromEntries(added));
  return { ...spec, args };
}

/** Whether a call with these parameters is a preview. Throws if the gate refuses it. */
export function isDryRun(spec: CommandSpec, parameters: unknown): boolean {
  if (!spec.requiresConfirm) return false;
  const { confirm, dry_run } = parameters as { confirm?: boolean; dry_run?: boolean };
  if (dry_run || confirm) return dry_run === true;
  const message = `${spec.name} changed nothing. Pass confirm to apply it, or dry_run to preview it.`;
  throw new CommandError("confirmation_required", message);
}
